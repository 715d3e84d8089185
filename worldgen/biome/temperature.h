// A biome's height-adjusted temperature at a block, which decides snow and ice. It does not depend
// on the world's seed.
#pragma once

#include "worldgen/biome/source.h"

// Below this temperature it snows and water freezes.
#define SC_FREEZING_POINT 0.15F

// The simplex noises that vary a biome's temperature from place to place.
typedef struct {
    sc_lattice height_noise;            // Moves the snow line up and down.
    sc_lattice patch_edges, patches[3]; // These place the open water of frozen oceans.
    int32_t sea_level;
    bool is_single; // Whether the noises give floats.
} sc_temperature_noise;

// Seeds the noises, with the constants that the game uses in every world.
sc_temperature_noise sc_temperature_noise_make(const sc_game *game, int32_t sea_level);

// Samples the game's BIOME_INFO_NOISE, which some placements count by.
double sc_biome_info_noise(const sc_temperature_noise *temperature_noise, double x, double z);

// Returns the temperature at a block of that biome.
float sc_temperature_at(const sc_temperature_noise *temperature_noise, const sc_biome *biome,
                        sc_pos pos);
