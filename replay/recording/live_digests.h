// The digests of a live chunk's layers, as corpus/digests/digest.h defines them. A machine comes
// back to the same states, so what was hashed lately is remembered by a fingerprint of the level's
// own data.
#pragma once

#include "corpus/digests/digest.h"
#include "sim/level/level.h"

// Counted from tick 0, a waiting tick's line stays the same until it runs.
enum { SC_RECORDED_TICKS_FROM = 0 };

// One serves a single server, since each numbers its revisions and components afresh.
typedef struct sc_live_digests sc_live_digests;

sc_live_digests *sc_live_digests_create(void);
void sc_live_digests_free(sc_live_digests *digests);

// Of blocks, or of either light once it has settled.
sc_hash sc_live_section_digest(sc_live_digests *digests, const sc_chunk *chunk, sc_layer layer,
                               int32_t section);

// Of heightmaps, block entities, ticks or entities.
sc_hash sc_live_chunk_digest(sc_live_digests *digests, sc_level *level, sc_live_chunk *live,
                             sc_layer layer);
