// Light propagation: spreading light from block to block, and removing it again.
//
// A "cell" is a block's index within a chunk's light. Its lowest 4 bits are x, the next 4 are z,
// and the rest are y, counted from the bottom of the section under the world. So `cell >> 12` is
// the index of a light array, and `cell & 4095` is the index within a section.
#pragma once

#include "sim/data/light_traits.h"
#include "sim/light/light_engine.h"

// Returns a cell's light level. A section with no array has no block light. It has full sky light,
// because sky light arrays are always made from the bottom up, so only open sky can lack one.
static inline int sc_cell_light(const sc_chunk *chunk, sc_light_kind kind, int32_t cell) {
    const uint8_t *nibbles = chunk->light[kind][cell >> 12];
    if (nibbles)
        return nibbles[(cell & 4095) >> 1] >> (cell & 1) * 4 & 15;
    return kind == SC_LIGHT_LAYER_SKY ? SC_FULL_LIGHT : 0;
}

// Returns a cell's block state, which is air in the sections above and below the world.
static inline sc_state sc_cell_state(const sc_chunk *chunk, int32_t cell) {
    int32_t section = (cell >> 12) - 1;
    return (uint32_t)section < (uint32_t)chunk->section_count
               ? sc_section_get(&chunk->sections[section], cell & 4095)
               : SC_AIR;
}

// Returns the cell of a position, which may be at most one section above or below the chunk.
static inline int32_t sc_cell_of(const sc_chunk *chunk, sc_pos pos) {
    return (pos.y - chunk->min_y + 16) << 8 | sc_column_index(pos.x, pos.z);
}

// Gives a section its light array if it has none, without changing any level. For sky light it does
// the same for every section below.
void sc_make_light_array(sc_chunk *chunk, sc_light_kind kind, int32_t index);

// Stores a level without spreading it, and records that the chunk's light has changed.
void sc_set_cell_light(sc_light_engine *light_engine, sc_chunk *chunk, sc_light_kind kind,
                       int32_t cell, int level);

// Propagates light until both of the engine's queues are empty.
void sc_propagate_light(sc_light_engine *light_engine, sc_light_kind kind);
