// Reading the blocks of a level. This is the hottest path of a tick, so all of it is inline.
//
// A read goes through the section cache. As in the game, reading a block loads its chunk, so a read
// can change what a run holds: do not add, drop or reorder reads that could reach an unloaded
// chunk. Above and below the world, every block is void air.
#pragma once

#include "sim/level/chunks.h"

// Fills an entry of the section cache after a miss, loading the chunk if need be.
void sc_level_cache_section(sc_level *level, sc_pos section, sc_cached_section *cached);

// Returns the cache entry of the section that holds a block. The cache covers 32 by 32 chunks and 4
// sections of height before two sections share an entry.
static inline sc_cached_section *sc_section_at(sc_level *level, sc_pos pos) {
    sc_pos section = {pos.x >> 4, pos.y >> 4, pos.z >> 4};
    sc_cached_section *cached =
        &level->chunks
             .section_cache[(section.x & 31) | (section.z & 31) << 5 | (section.y & 3) << 10];
    if (G_UNLIKELY((cached->section.x ^ section.x) | (cached->section.y ^ section.y) |
                   (cached->section.z ^ section.z)))
        sc_level_cache_section(level, section, cached);
    return cached;
}

// Returns where a block's state is kept. The pointer is valid only until the next write.
static inline const sc_state *sc_cell_at(sc_level *level, sc_pos pos) {
    return &sc_section_at(level, pos)->blocks[sc_block_index(pos.x, pos.y, pos.z)];
}

// Returns the block state at a position.
static inline sc_state sc_get_block(sc_level *level, sc_pos pos) {
    return *sc_cell_at(level, pos);
}

// Does the same without loading a chunk. Every block of one that is not loaded reads as air.
static inline sc_state sc_block_if_loaded(sc_level *level, sc_pos pos) {
    return sc_loaded_chunk(level, sc_chunk_of(pos)) ? sc_get_block(level, pos) : SC_AIR;
}

// Returns the state of the adjacent block on that side.
static inline sc_state sc_get_beside(sc_level *level, sc_pos pos, sc_direction side) {
    return sc_get_block(level, sc_step(pos, side));
}

// A cursor: a position, and where its state is kept. A neighbour in the same section is a fixed
// step away in memory, and needs no look-up. A cursor is valid only until the next write.
typedef struct {
    sc_pos pos;
    const sc_state *cell;
} sc_block_cursor;

// Returns a cursor on a block.
static inline sc_block_cursor sc_cursor_at(sc_level *level, sc_pos pos) {
    return (sc_block_cursor){pos, sc_cell_at(level, pos)};
}

// Returns the step in a section's array from a block to its neighbour on that side.
static inline int sc_cell_stride(sc_direction side) {
    static const int16_t strides[] = {-256, 256, -16, 16, -1, 1};
    return strides[side];
}

// Returns whether a block's six neighbours are all in its own section, which is so if no coordinate
// is 0 or 15 within the section. It uses `&` so that there is one branch and not three.
static inline bool sc_is_deep_in_section(sc_pos pos) {
    return (((pos.x + 1) & 14) != 0) & (((pos.y + 1) & 14) != 0) & (((pos.z + 1) & 14) != 0);
}

// Returns a cursor on the adjacent block on that side.
static inline sc_block_cursor sc_cursor_beside(sc_level *level, sc_block_cursor cursor,
                                               sc_direction side) {
    sc_pos pos = sc_step(cursor.pos, side);
    bool is_same_section =
        ((pos.x ^ cursor.pos.x) | (pos.y ^ cursor.pos.y) | (pos.z ^ cursor.pos.z)) >> 4 == 0;
    return (sc_block_cursor){pos, G_LIKELY(is_same_section) ? cursor.cell + sc_cell_stride(side)
                                                            : sc_cell_at(level, pos)};
}
