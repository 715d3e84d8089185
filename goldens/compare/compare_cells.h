// Comparing the layers of two chunks that are grids of cells: blocks, biomes, light and heightmaps.
// Both chunks must have the layer. Each function adds to the comparison's counts, and describes the
// layer's first difference.
#pragma once

#include "goldens/compare/comparison.h"

// The two sides of one chunk. Their heights may differ.
typedef struct {
    const char *dimension;
    const sc_chunk *expected, *actual;
} sc_chunk_pair;

// Compares every block, counts the pairs of states that differ, and adds the chunk to the diff map.
// A section that only one chunk has is compared with air.
void sc_compare_blocks(sc_comparison *comparison, sc_chunk_pair chunks);

// Compares every biome cell by name. A section that only one chunk has is masked.
void sc_compare_biomes(sc_comparison *comparison, sc_chunk_pair chunks);

// Returns how many biome cells differ, for a caller that needs no more.
int64_t sc_count_different_biomes(const sc_chunk *expected, const sc_chunk *actual);

// Compares block light or sky light, as the levels that the game would read. A section that only
// one chunk has is masked.
void sc_compare_light(sc_comparison *comparison, sc_chunk_pair chunks, sc_layer layer);

// Compares each kind of heightmap. A kind that only one chunk has is masked, except that it is a
// difference if both chunks are full and the actual one lacks a kind that a full chunk keeps.
void sc_compare_heightmaps(sc_comparison *comparison, sc_chunk_pair chunks);
