// What changed between versions in biomes, density, surfaces and carvers.
#pragma once

#include "sim/data/game/game.h"

// Each change has the value of the first version that has it. Ask with sc_game_has.
enum {
    // The Nether's climate has noises of its own. Before, settings with a legacy random source put
    // fixed noises in place of `temperature`, `vegetation` and `offset`.
    SC_NETHER_CLIMATE_NOISES = SC_SINCE_26_1,

    // The overworld's biome preset has sulfur caves.
    SC_SULFUR_CAVES_IN_PRESET = SC_SINCE_26_2,
    // The density function interval_select takes the place of weird_scaled_sampler.
    SC_INTERVAL_SELECT = SC_SINCE_26_2,
    // The surface condition noise_threshold has the field "is_3d".
    SC_NOISE_THRESHOLD_IN_3D = SC_SINCE_26_2,

    // The overworld's biome preset has dappled forests.
    SC_DAPPLED_FOREST_IN_PRESET = SC_SINCE_26_3,
    // Noise and density are computed in single precision.
    SC_SINGLE_PRECISION_DENSITY = SC_SINCE_26_3,
};
