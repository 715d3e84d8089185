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
    // Noise and density are computed in single precision. A noise cell is filled along z, then x,
    // and then in equal steps up y.
    SC_SINGLE_PRECISION_DENSITY = SC_SINCE_26_3,
    // A noise is described by a base octave, a count of octaves, a base amplitude and modifiers.
    SC_NOISES_BY_BASE_OCTAVE = SC_SINCE_26_3,
    // Density functions name their operands "left", "right" and "input". There is one cache, there
    // is more arithmetic, and `interpolated` has the size of its cells.
    SC_NAMED_DENSITY_OPERANDS = SC_SINCE_26_3,
    // Noise settings have "aquifers", "material_rule" and "chunk_surface_level", and must name the
    // beardifier. Rules and conditions may be files of their own, and ore veins are rules.
    SC_MATERIAL_RULES = SC_SINCE_26_3,
    // The surface step gives its rules every solid block, and reads a column's biome at its top
    // even with a legacy random source.
    SC_RULES_COVER_ALL_SOLIDS = SC_SINCE_26_3,
    // The noise step goes column by column, and a column that is made alone has aquifers of its
    // own.
    SC_FILL_BY_COLUMNS = SC_SINCE_26_3,
    // A carver has no "config", no lava level and no list of blocks, and the Nether's is a `cave`.
    SC_CARVERS_WITHOUT_CONFIG = SC_SINCE_26_3,
    // Carvers only mark blocks, which are carved afterwards, column by column.
    SC_CARVERS_ONLY_MARK = SC_SINCE_26_3,
    // There is an int provider very_biased_to_bottom.
    SC_VERY_BIASED_INTS = SC_SINCE_26_3,
    // A vertical anchor may be "relative_to_sea_level".
    SC_ANCHORS_FROM_SEA_LEVEL = SC_SINCE_26_3,
    // A node of the tree that finds a climate's biome has up to 19 children, and not 6.
    SC_WIDE_BIOME_TREE = SC_SINCE_26_3,
};
