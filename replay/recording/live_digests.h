// The digests of a live chunk's layers, as corpus/digests/digest.h defines them, with a cache that
// makes them cheap enough to ask for in every tick.
#pragma once

#include "corpus/digests/digest.h"
#include "sim/level/level.h"

// The game time from which a timeline counts the delays of scheduled ticks. It is fixed, so that a
// waiting tick's digest stays the same until the tick runs.
static inline int64_t sc_recorded_ticks_from(const sc_level *level) {
    return level->server->start_time;
}

// The cache. It must serve only one server, because its keys include block entities' revision
// numbers and item components' indices, which each server numbers for itself.
typedef struct sc_live_digests sc_live_digests;

// These make and free an empty cache.
sc_live_digests *sc_live_digests_create(void);
void sc_live_digests_free(sc_live_digests *digests);

// Returns the digest of a section's blocks, or of its block light or sky light, which must be up to
// date. `section` counts from the bottom of the chunk.
sc_hash sc_live_section_digest(sc_live_digests *digests, const sc_chunk *chunk, sc_layer layer,
                               int32_t section);

// Returns the digest of a chunk's heightmaps, block entities, scheduled ticks or entities.
sc_hash sc_live_chunk_digest(sc_live_digests *digests, sc_level *level, sc_live_chunk *live,
                             sc_layer layer);
