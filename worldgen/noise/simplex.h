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

// The End's islands, as one density function has them.
typedef struct {
    sc_lattice lattice;
    bool is_single;       // Whether the function is computed in single precision.
    bool has_main_island; // end_islands has it, and end_outer_islands does not.
} sc_end_island_noise;

// Seeds the noise that places the End's outer islands.
sc_lattice sc_end_islands_draw(int64_t seed);

// Returns the density function at a block's x and z. With the main island, it is NaN in the rings
// of void far from the origin.
double sc_end_islands(const sc_end_island_noise *noise, sc_island_cache *cache, int32_t x,
                      int32_t z);
