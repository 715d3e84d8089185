// A source whose chunks were just made, and are kept in memory as a corpus file keeps them on disk.
#pragma once

#include "corpus/source.h"

// A source that is being filled. Start from {0}.
typedef struct {
    sc_source *source;
    GMutex lock;
} sc_memory_source;

// Starts an empty source. `name` stands for its path in messages, and the paths of the `packs`
// become its inputs.
void sc_memory_source_start(sc_memory_source *memory, const char *name, const sc_names *packs);

// Keeps a compressed copy of the chunk. Any thread may call it.
void sc_memory_source_add(sc_memory_source *memory, const char *dimension, const sc_chunk *chunk);

// Does the same for a chunk of the source's rings.
void sc_memory_source_add_ring(sc_memory_source *memory, const char *dimension,
                               const sc_chunk *chunk);

// Hands the source over, or frees it and gives NULL if `error` holds a failure. It takes both JSON
// trees either way.
sc_source *sc_memory_source_finish(sc_memory_source *memory, cJSON *provenance, cJSON *dimensions,
                                   const sc_error *error);
