// Two-dimensional simplex noise (the game's SimplexNoise), and the end_islands density function
// that is made from it.
#pragma once

#include "worldgen/noise/noise.h"

// Samples the noise, from about -1 to 1. The lattice's origin is not used.
double sc_simplex(const sc_lattice *lattice, double x, double y);

// The cache covers a square of this many chunks on a side.
enum { SC_ISLAND_CACHE_SIDE = 64 };

// Remembers which chunks have an outer island, because each sample looks at 25 by 25 chunks and its
// neighbours look at the same ones. It starts from {0}.
typedef struct {
    struct {
        int32_t x, z;
        bool has_island;
    } chunks[SC_ISLAND_CACHE_SIDE][SC_ISLAND_CACHE_SIDE];
} sc_island_cache;

// Seeds the noise that places the End's outer islands.
sc_lattice sc_end_islands_draw(int64_t seed);

// Returns the end_islands density function at a block's x and z. It is NaN in the rings of void far
// from the origin.
double sc_end_islands(const sc_lattice *lattice, sc_island_cache *cache, int32_t x, int32_t z);
