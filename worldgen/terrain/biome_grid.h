// Zoomed biomes for the surface step. A chunk's blocks can zoom to its own 4 by 4 columns of biome
// cells and to the ring around them, so those are copied into one grid.
#pragma once

#include "worldgen/terrain/surface_column.h"

// Makes a lookup for the middle one of `around`, which is 3 by 3 chunks with x outer. Free the
// lookup's context with g_free.
sc_biome_lookup sc_gather_biomes(int64_t zoom_seed, const sc_chunk *const *around);
