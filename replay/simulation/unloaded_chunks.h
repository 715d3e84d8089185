// The chunks of one dimension that have been unloaded. They are kept in a temporary file, so that
// memory does not grow as players travel.
#pragma once

#include "corpus/corpus_files/spool.h"

// The latest copy of each chunk that has ever been unloaded.
typedef struct sc_unloaded_chunks sc_unloaded_chunks;

// A list of chunk positions.
typedef SC_LIST(sc_chunk_pos) sc_chunk_positions;

// Orders two chunk positions, for SC_SORT.
int sc_by_chunk_position(const void *a, const void *b, void *context);

// These make and free an empty set. Its file is made when the first chunk is put in.
sc_unloaded_chunks *sc_unloaded_create(void);
void sc_unloaded_free(sc_unloaded_chunks *unloaded);

// Stores a copy of the chunk, in place of any earlier one.
void sc_unloaded_put(sc_unloaded_chunks *unloaded, const sc_chunk *chunk, sc_error *error);

// Returns whether a chunk has been stored there.
bool sc_unloaded_has(const sc_unloaded_chunks *unloaded, sc_chunk_pos pos);

// Returns a copy of a chunk that has been stored, or NULL on failure. Any thread may call this.
sc_chunk *sc_unloaded_get(const sc_unloaded_chunks *unloaded, sc_chunk_pos pos, sc_error *error);

// These put and get a chunk as NBT compressed with zstd, which is how it is stored. Putting takes
// over the bytes, and the caller frees those that it gets.
void sc_unloaded_put_packed(sc_unloaded_chunks *unloaded, sc_chunk_pos pos, GString *packed,
                            sc_error *error);
GString *sc_unloaded_get_packed(const sc_unloaded_chunks *unloaded, sc_chunk_pos pos,
                                sc_error *error);

// Returns the stored chunks' positions, sorted, without those that are keys of `loaded`. The caller
// owns the list.
sc_chunk_positions sc_unloaded_list(const sc_unloaded_chunks *unloaded, GHashTable *loaded);
