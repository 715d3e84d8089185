// A section's distinct values in order of first appearance, and each cell's index among them.
#pragma once

#include "sim/world/chunk.h"

typedef struct {
    size_t cells, count;
    uint16_t values[SC_SECTION_BLOCKS];
    uint16_t indices[SC_SECTION_BLOCKS];
} sc_palette;

void sc_palette_of_blocks(sc_palette *palette, const sc_section *section);
void sc_palette_of_biomes(sc_palette *palette, const sc_section *section);

// The bits that an index into `count` values needs.
static inline int sc_bits_for(size_t count) {
    return count <= 1 ? 0 : (int)g_bit_storage(count - 1);
}

// The game packs as many indices into each long as fit whole.
static inline size_t sc_longs_for(size_t cells, int bits) {
    return (cells + (size_t)(64 / bits) - 1) / (size_t)(64 / bits);
}
