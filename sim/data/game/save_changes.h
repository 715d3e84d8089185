// What changed between versions in saved worlds and in the statuses of chunks.
#pragma once

#include "sim/data/game/game.h"

// Each change has the value of the first version that has it. Ask with sc_game_has.
enum {
    // The statuses noise, surface and carvers are one, terrain.
    SC_TERRAIN_STATUS = SC_SINCE_26_3,
    // The game's own three dimensions are saved under dimensions/, as all others were before.
    SC_ALL_IN_DIMENSIONS_FOLDER = SC_SINCE_26_1,
    // The generation settings and the game rules are files of their own, outside level.dat.
    SC_SETTINGS_OUTSIDE_LEVEL_DAT = SC_SINCE_26_1,
};
