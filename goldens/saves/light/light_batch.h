// A square of saved chunks that are lit from scratch together, beside the light that they store.
#pragma once

#include "goldens/saves/save.h"
#include "sim/light/light_engine.h"
#include "worldgen/ladder/requests.h"

// A batch is loaded with one ring around it, since light spreads less than a chunk.
enum { SC_BATCH_SIDE = 16, SC_LOADED_SIDE = SC_BATCH_SIDE + 2 };

// One chunk of a batch or of its ring.
typedef struct {
    // Its blocks, with the light that they give. It is NULL unless the chunk is lit, or is ready
    // to be lit: the game's light passes through such a chunk on its way between two lit ones.
    sc_chunk *computed;
    // The same blocks with the stored light, in which no array is left out below one that is there.
    // It owns nothing. It has no light unless the game has lit the chunk.
    sc_chunk stored;
    sc_stale_columns *stale; // the save's list for this chunk, if the batch is to judge it; or NULL
} sc_batch_chunk;

// The chunks are indexed by x and then z, from the corner of the ring.
typedef struct {
    sc_chunk_pos corner;
    sc_batch_chunk chunks[SC_LOADED_SIDE * SC_LOADED_SIDE];
    sc_light_engine light_engine;
    uint8_t dark[SC_LIGHT_BYTES]; // stands in for each dark array that the save leaves out
} sc_light_batch;

// Loads and lights the batch whose lowest chunk is `corner`. Returns NULL on failure.
sc_light_batch *sc_light_batch_load(const sc_saved_dimension *dimension, sc_chunk_pos corner,
                                    sc_error *error);

// Frees a batch and its chunks.
void sc_light_batch_free(sc_light_batch *batch);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(sc_light_batch, sc_light_batch_free)

// Visits every chunk of a batch and of its ring, loaded or not.
#define SC_EACH_BATCH_CHUNK(chunk, batch)                                                          \
    for (sc_batch_chunk *chunk = (batch)->chunks;                                                  \
         chunk < (batch)->chunks + G_N_ELEMENTS((batch)->chunks); chunk++)

// Returns the index of a chunk, which must be in the batch or in its ring.
static inline int sc_batch_index(const sc_light_batch *batch, sc_chunk_pos pos) {
    return (pos.x - batch->corner.x) * SC_LOADED_SIDE + pos.z - batch->corner.z;
}

// Tells whether a chunk has both stored and computed light of that kind.
static inline bool sc_has_light_to_compare(const sc_batch_chunk *chunk, sc_light_kind kind) {
    return chunk->stored.light[kind] && chunk->computed->light[kind];
}

// Tells whether the stored and the computed light of a section are the same.
bool sc_section_light_matches(const sc_batch_chunk *chunk, sc_light_kind kind, int32_t section);
