// The chunks of one dimension that have been unloaded. They are kept in a temporary file, so that
// memory does not grow as players travel.
#pragma once

#include "corpus/corpus_files/spool.h"

typedef struct sc_unloaded_chunks sc_unloaded_chunks;
typedef SC_LIST(sc_chunk_pos) sc_chunk_positions;

sc_unloaded_chunks *sc_unloaded_create(void);
void sc_unloaded_free(sc_unloaded_chunks *unloaded);

void sc_unloaded_put(sc_unloaded_chunks *unloaded, const sc_chunk *chunk, sc_error *error);
bool sc_unloaded_has(const sc_unloaded_chunks *unloaded, sc_chunk_pos pos);

// A copy of one that it has. Any thread may ask.
sc_chunk *sc_unloaded_get(const sc_unloaded_chunks *unloaded, sc_chunk_pos pos, sc_error *error);

// The same as compressed NBT. Putting frees the bytes.
void sc_unloaded_put_packed(sc_unloaded_chunks *unloaded, sc_chunk_pos pos, GString *packed,
                            sc_error *error);
GString *sc_unloaded_get_packed(const sc_unloaded_chunks *unloaded, sc_chunk_pos pos,
                                sc_error *error);

// Sorted, without those that have been loaded again. Free the items.
sc_chunk_positions sc_unloaded_list(const sc_unloaded_chunks *unloaded, GHashTable *loaded);
