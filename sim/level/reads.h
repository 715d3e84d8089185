// Reading the blocks of a level. This is the hottest path of a tick, so all of it is inline.
#pragma once

#include "sim/level/chunks.h"

void sc_level_bring_near(sc_level *level, sc_pos section, sc_near_section *near);

static inline sc_near_section *sc_section_at(sc_level *level, sc_pos pos) {
    sc_pos section = {pos.x >> 4, pos.y >> 4, pos.z >> 4};
    sc_near_section *near =
        &level->chunks
             .near_sections[(section.x & 31) | (section.z & 31) << 5 | (section.y & 3) << 10];
    if (G_UNLIKELY((near->section.x ^ section.x) | (near->section.y ^ section.y) |
                   (near->section.z ^ section.z)))
        sc_level_bring_near(level, section, near);
    return near;
}

// Where a block is kept. It holds only until the next write.
static inline const sc_state *sc_cell_at(sc_level *level, sc_pos pos) {
    return &sc_section_at(level, pos)->blocks[sc_block_index(pos.x, pos.y, pos.z)];
}

static inline sc_state sc_get_block(sc_level *level, sc_pos pos) {
    return *sc_cell_at(level, pos);
}

static inline sc_state sc_get_beside(sc_level *level, sc_pos pos, sc_direction side) {
    return sc_get_block(level, sc_step(pos, side));
}

// A position with its cell, from which most neighbours are a fixed step away in memory.
typedef struct {
    sc_pos pos;
    const sc_state *cell;
} sc_spot;

static inline sc_spot sc_spot_at(sc_level *level, sc_pos pos) {
    return (sc_spot){pos, sc_cell_at(level, pos)};
}

static inline int sc_cell_stride(sc_direction side) {
    static const int16_t strides[] = {-256, 256, -16, 16, -1, 1};
    return strides[side];
}

// Whether its six neighbours are in the same section.
static inline bool sc_is_deep_in_section(sc_pos pos) {
    return (((pos.x + 1) & 14) != 0) & (((pos.y + 1) & 14) != 0) & (((pos.z + 1) & 14) != 0);
}

static inline sc_spot sc_spot_beside(sc_level *level, sc_spot spot, sc_direction side) {
    sc_pos pos = sc_step(spot.pos, side);
    bool is_same_section =
        ((pos.x ^ spot.pos.x) | (pos.y ^ spot.pos.y) | (pos.z ^ spot.pos.z)) >> 4 == 0;
    return (sc_spot){pos, G_LIKELY(is_same_section) ? spot.cell + sc_cell_stride(side)
                                                    : sc_cell_at(level, pos)};
}
