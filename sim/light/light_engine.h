// Block light and sky light, kept in the chunks' own arrays. The result depends only on the blocks
// and on which chunks are lit, never on the order of the work.
#pragma once

#include "sim/world/chunk.h"

enum { SC_FULL_LIGHT = 15 };

typedef struct {
    sc_chunk *chunk;
    int32_t cell; // counted from the section under the world, in the order of a section's blocks
    uint8_t level;
} sc_light_node;

typedef SC_LIST(sc_light_node) sc_light_queue;

// Fill in the first three, and start the rest from zero.
typedef struct {
    sc_chunk *(*find)(void *context, sc_chunk_pos pos); // NULL if there is no such chunk
    void *context;
    bool has_sky;

    sc_light_queue rising, falling;
    SC_LIST(sc_chunk *) changed; // each has its `relit` set; the caller empties this
} sc_light_engine;

void sc_light_engine_clear(sc_light_engine *light_engine);

static inline bool sc_is_lit(const sc_chunk *chunk) {
    return chunk && chunk->light[SC_LIGHT_OF_BLOCKS];
}

// Lights a chunk that has no light yet, and trades light with those around it that have.
void sc_light_chunk(sc_light_engine *light_engine, sc_chunk *chunk);

// After those blocks have changed. Any that are in unlit chunks are passed over.
void sc_light_update(sc_light_engine *light_engine, const sc_pos *changed, size_t count);

// In a lit chunk, at any height.
int sc_light_in(const sc_chunk *chunk, sc_light_kind kind, sc_pos pos);
