// A cache of the structure starts that were laid out last, shared between threads. It also
// remembers the candidates in which nothing starts. The oldest entries go first, and are simply
// laid out again if they are needed.
#pragma once

#include "worldgen/structures/structure.h"

// The cache, whose key is a structure set and a chunk.
typedef struct sc_start_cache sc_start_cache;

// Returns a start with no pieces, and one reference to it. Starts are reference counted, so one
// that leaves the cache lasts for whoever still holds it.
sc_structure_start *sc_start_create(const sc_structure *structure, sc_chunk_pos chunk);

// Gives up a reference. `start` may be NULL.
void sc_start_release(sc_structure_start *start);

// Returns an empty cache.
sc_start_cache *sc_start_cache_create(void);

// Frees the cache, and gives up its references to starts.
void sc_start_cache_free(sc_start_cache *cache);

// Looks up what the set with that index has in a chunk, waiting if another thread is laying it out.
// If the answer is known, this returns true and sets `start` to a new reference or to NULL. If it
// returns false, the caller must lay the start out and call sc_start_cache_fill.
bool sc_start_cache_claim(sc_start_cache *cache, int32_t set, sc_chunk_pos chunk,
                          sc_structure_start **start);

// Stores the answer that the caller claimed. The caller keeps its own reference to `start`, which
// may be NULL.
void sc_start_cache_fill(sc_start_cache *cache, int32_t set, sc_chunk_pos chunk,
                         sc_structure_start *start);
