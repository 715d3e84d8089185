// The light engine: block light and sky light, kept in the chunks' own arrays. The result depends
// only on the blocks and on which chunks are lit, never on the order of the work.
#pragma once

#include "sim/world/chunk.h"

// Light levels run from 0 to this.
enum { SC_FULL_LIGHT = 15 };

// An entry of a propagation queue: a block and a light level.
typedef struct {
    sc_chunk *chunk;
    int32_t cell; // the block's index within the chunk's light: see sc_cell_of
    uint8_t level;
} sc_light_node;

// The blocks that light propagation has still to visit.
typedef SC_LIST(sc_light_node) sc_light_queue;

// A light engine is for one thread at a time. Set the first three members, and start the rest from
// zero.
typedef struct {
    sc_chunk *(*find)(void *context, sc_chunk_pos pos); // NULL if there is no such chunk
    void *context;
    bool has_sky;

    // If this is set, each stand-in beside which the light changes is added to it, perhaps twice.
    sc_positions *touched_stand_ins;

    sc_light_queue increases, decreases;
    // The chunks whose light has changed, each with its `relit` set. The caller empties this, and
    // clears their `relit.end`.
    SC_LIST(sc_chunk *) changed;
    sc_arena arena; // owns the lists
} sc_light_engine;

// Frees the engine's memory.
void sc_light_engine_clear(sc_light_engine *light_engine);

// Returns whether a chunk, which may be NULL, has been lit.
static inline bool sc_is_lit(const sc_chunk *chunk) {
    return chunk && chunk->light[SC_LIGHT_LAYER_BLOCK];
}

// Lights a chunk that has no light yet. Light also spreads both ways between it and the lit chunks
// around it.
void sc_light_chunk(sc_light_engine *light_engine, sc_chunk *chunk);

// Brings the light up to date after those blocks have changed. Positions in unlit chunks are
// skipped.
void sc_light_update(sc_light_engine *light_engine, const sc_pos *changed, size_t count);

// Returns the light level at a position in a lit chunk, at any height.
int sc_light_in(const sc_chunk *chunk, sc_light_kind kind, sc_pos pos);
