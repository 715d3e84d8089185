// What changed between versions in saved worlds and in the statuses of chunks.
#pragma once

#include "sim/data/game/game.h"

// Each change has the value of the first version that has it. Ask with sc_game_has.
enum {
    // The statuses noise, surface and carvers are one, terrain.
    SC_TERRAIN_STATUS = SC_SINCE_26_3,
};
