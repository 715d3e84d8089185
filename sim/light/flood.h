// Spreading light and taking it back, cell by cell.
#pragma once

#include "sim/data/light_traits.h"
#include "sim/light/light_engine.h"

// A section with no array is dark, or for sky light, open to the sky: arrays of sky light are
// always made from the bottom up.
static inline int sc_cell_light(const sc_chunk *chunk, sc_light_kind kind, int32_t cell) {
    const uint8_t *nibbles = chunk->light[kind][cell >> 12];
    return nibbles                   ? nibbles[(cell & 4095) >> 1] >> (cell & 1) * 4 & 15
           : kind == SC_LIGHT_OF_SKY ? SC_FULL_LIGHT
                                     : 0;
}

static inline sc_state sc_cell_state(const sc_chunk *chunk, int32_t cell) {
    int32_t section = (cell >> 12) - 1;
    return (uint32_t)section < (uint32_t)chunk->section_count
               ? sc_section_get(&chunk->sections[section], cell & 4095)
               : SC_AIR;
}

static inline int32_t sc_cell_of(const sc_chunk *chunk, sc_pos pos) {
    return (pos.y - chunk->min_y + 16) << 8 | sc_column_index(pos.x, pos.z);
}

void sc_make_light_array(sc_chunk *chunk, sc_light_kind kind, int32_t index);
void sc_set_cell_light(sc_light_engine *light_engine, sc_chunk *chunk, sc_light_kind kind,
                       int32_t cell, int level);

// Empties the lighter's queues: first what is falling, then what is rising.
void sc_flood(sc_light_engine *light_engine, sc_light_kind kind);
