// Comparing the layers of two chunks that are grids: blocks, biomes, light and heightmaps.
#pragma once

#include "goldens/compare/comparison.h"

typedef struct {
    const char *dimension;
    const sc_chunk *expected, *actual;
} sc_chunk_pair;

// A section that only one chunk has is compared with air.
void sc_compare_blocks(sc_comparison *comparison, sc_chunk_pair chunks);

// These mask the sections, or the kinds of heightmap, that only one chunk has.
void sc_compare_biomes(sc_comparison *comparison, sc_chunk_pair chunks);
void sc_compare_light(sc_comparison *comparison, sc_chunk_pair chunks, sc_layer layer);
void sc_compare_heightmaps(sc_comparison *comparison, sc_chunk_pair chunks);
