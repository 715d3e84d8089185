// Addressing the blocks of a chunk by one number, and walking over those where two chunks differ.
//
// A block index, called `at` throughout this folder, is 256 times the block's height above the
// bottom of its chunk, plus 16 times its z, plus its x. So `at >> 12` is the section, `at & 4095`
// is the place in that section, and `at & 255` is the column.
#pragma once

#include "sim/world/chunk.h"

// Returns the position in the world of a block index.
static inline sc_pos sc_pos_at_index(const sc_chunk *chunk, uint32_t at) {
    return (sc_pos){chunk->pos.x * 16 + (int32_t)(at & 15), chunk->min_y + (int32_t)(at >> 8),
                    chunk->pos.z * 16 + (int32_t)(at >> 4 & 15)};
}

// Returns the block index of a position, which must be within the chunk's height.
static inline uint32_t sc_index_of_pos(const sc_chunk *chunk, sc_pos pos) {
    return (uint32_t)(pos.y - chunk->min_y) << 8 | (uint32_t)sc_column_index(pos.x, pos.z);
}

// Returns the block state at a block index.
static inline sc_state sc_state_at_index(const sc_chunk *chunk, uint32_t at) {
    return sc_section_get(&chunk->sections[at >> 12], (int32_t)(at & 4095));
}

// Returns a state that the block tables can be asked about. A block that the game does not have,
// such as a mod's, counts as a barrier.
static inline sc_state sc_known_state(sc_state state) {
    return state < SC_STATE_COUNT ? state : sc_default_state(SC_BLOCK_BARRIER);
}

// Returns the first block index from `at` on where two chunks differ, or UINT32_MAX if there is
// none. The chunks must have the same height.
uint32_t sc_next_difference(const sc_chunk *a, const sc_chunk *b, uint32_t at);

// Visits each block index where two chunks differ, lowest first.
#define SC_EACH_DIFFERENCE(at, a, b)                                                               \
    for (uint32_t at = sc_next_difference(a, b, 0); at != UINT32_MAX;                              \
         at = sc_next_difference(a, b, at + 1))
