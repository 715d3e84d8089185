// A chunk's blocks as bit masks, so that the surface step finds a column's runs of stone, fluid and
// air without walking it. Bit i of a column is the block that is i below the chunk's top block.
#pragma once

#include "sim/data/dimension.h"
#include "sim/world/chunk.h"
#include "worldgen/terrain/settings.h"

// There is a word to spare, so that 64 bits can be read starting at any block.
enum { SC_COLUMN_WORDS = SC_MAX_HEIGHT / 64 + 2 };

// One mask of one column.
typedef struct {
    uint64_t words[SC_COLUMN_WORDS];
} sc_column_bits;

// What each mask holds.
typedef enum {
    SC_MASK_DEFAULT_BLOCK, // The default block, which surface rules replace.
    SC_MASK_AIR,           // Air.
    SC_MASK_FLUID,         // Fluids.
    SC_MASK_DEFERRED,      // Blocks that the caller will set later, all at once. It starts empty.
    SC_MASK_KINDS,
} sc_block_mask_kind;

// The masks of a whole chunk.
typedef struct {
    int32_t section_count;
    // A section's 16 bits of each column, by section from the top, padded to a multiple of four
    // sections. Free it with g_free.
    uint16_t (*planes)[SC_MASK_KINDS][SC_COLUMNS];
} sc_block_masks;

// Makes the masks of a chunk, which must be as the noise step left it.
sc_block_masks sc_block_masks_of(const sc_chunk *chunk, const sc_noise_settings *settings);

// Gathers one column's masks, with the mask of deferred blocks empty.
void sc_block_masks_read(const sc_block_masks *masks, int32_t column,
                         sc_column_bits bits[SC_MASK_KINDS]);

// Stores one column's mask of deferred blocks.
void sc_block_masks_store_deferred(sc_block_masks *masks, int32_t column,
                                   const sc_column_bits *deferred);

// Sets every deferred block of the chunk to one state. It does not update heightmaps.
void sc_block_masks_place_deferred(const sc_block_masks *masks, sc_chunk *chunk, sc_state state);

// Returns the 64 bits that start at bit `first`. The second word is shifted in two steps, because a
// single shift by 64 would be undefined.
static inline uint64_t sc_bits_from(const sc_column_bits *bits, uint32_t first) {
    uint64_t low = bits->words[first / 64] >> first % 64;
    uint64_t high = bits->words[first / 64 + 1] << 1 << (63 - first % 64);
    return low | high;
}

// Sets the bits of `added` in the 64 bits that start at bit `first`.
static inline void sc_add_bits_from(sc_column_bits *bits, uint32_t first, uint64_t added) {
    bits->words[first / 64] |= added << first % 64;
    bits->words[first / 64 + 1] |= added >> 1 >> (63 - first % 64);
}
