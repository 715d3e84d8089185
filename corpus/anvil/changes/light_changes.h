// Making a run's changes to the light that a save stores.
//
// A level's own light will not do for that. It lacks what would come from chunks that are not
// loaded, and it differs wherever the game had left stale light. So the chunks are lit twice, as
// they were and as they are, and the stored light is changed only where the two differ.
#pragma once

#include "sim/world/chunk.h"

// Returns whether two states of a chunk may give different light. `before` may be NULL.
bool sc_light_may_differ(const sc_chunk *before, const sc_chunk *after);

// A square of chunks of one height, x fastest, with NULL where there is none.
typedef struct {
    sc_chunk **chunks;
    sc_chunk_pos corner;
    int32_t side;
} sc_chunk_square;

// Lights the chunks from their blocks alone. Their foreign states are replaced with stand-ins.
void sc_light_square(sc_chunk_square square, bool has_sky);

// Returns a layer of the light of `stored`, with the levels of `after` wherever they differ from
// those of `before`. It shares the arrays that stay the same, and is the layer itself if all do.
uint8_t **sc_light_with_changes(sc_arena *arena, sc_light_kind kind, const sc_chunk *stored,
                                const sc_chunk *before, const sc_chunk *after);
