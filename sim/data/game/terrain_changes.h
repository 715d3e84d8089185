// What changed between versions in biomes, density, surfaces and carvers.
#pragma once

#include "sim/data/game/game.h"

// Each change has the value of the first version that has it. Ask with sc_game_has.
enum {
    // Noise and density are computed in single precision.
    SC_SINGLE_PRECISION_DENSITY = SC_SINCE_26_3,
};
