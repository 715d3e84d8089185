// The palette of a section: its distinct values in order of first appearance, and each cell's index
// among them. Digests and saved chunks are both written in this form.
#pragma once

#include "sim/world/chunk.h"

// A palette of block states or of biome ids.
typedef struct {
    size_t cells, count; // The numbers of `indices` and of `values` that are in use.
    uint16_t values[SC_SECTION_BLOCKS];
    uint16_t indices[SC_SECTION_BLOCKS];
} sc_palette;

// Fills `palette` from the 4,096 blocks of a section, with the true state of each stand-in.
void sc_palette_of_blocks(sc_palette *palette, const sc_section *section);

// Fills `palette` from the 64 biome cells of a section.
void sc_palette_of_biomes(sc_palette *palette, const sc_section *section);

// Returns how many bits an index into `count` values needs, which is 0 for a single value.
static inline int sc_bits_for(size_t count) {
    return count <= 1 ? 0 : (int)g_bit_storage(count - 1);
}

// Returns how many longs hold `cells` indices of that width. The game (SimpleBitStorage) packs as
// many into each long as fit whole, and never splits one across two longs.
static inline size_t sc_longs_for(size_t cells, int bits) {
    return (cells + (size_t)(64 / bits) - 1) / (size_t)(64 / bits);
}
