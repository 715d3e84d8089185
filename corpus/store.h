// The destination of finished chunks. A store digests each chunk, and writes it to whichever
// outputs were asked for. Chunks may arrive in any order and from any thread; the digests and the
// files do not depend on that order.
#pragma once

#include "corpus/digests/digest_file.h"
#include "corpus/output/output.h"

// The outputs of a store. With none, it only computes the total digest.
typedef struct {
    sc_output *file;   // A corpus or a run, or NULL.
    bool digests_only; // Whether `file` is written as a digest file.
    bool is_part;      // Whether `file` is a part that may become a save, and so keeps the rings.
    sc_output *world;  // A saved world, or NULL.
    // If it is set, the digests are Bedrock's. A corpus and a save still hold Java's chunks.
    sc_bedrock_mapping *bedrock;
    sc_output *sub_chunks; // A sub-chunk file, which needs `bedrock`, or NULL.
} sc_outputs;

// Frees the outputs but not the mapping, and discards whatever they have not committed.
static inline void sc_outputs_clear(sc_outputs *outputs) {
    g_clear_pointer(&outputs->file, sc_output_free);
    g_clear_pointer(&outputs->world, sc_output_free);
    g_clear_pointer(&outputs->sub_chunks, sc_output_free);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(sc_outputs, sc_outputs_clear)

// What the outputs hold besides chunks. It is known only after the last chunk has been added.
typedef struct {
    const cJSON *provenance;
    const cJSON *dimensions; // A save's dimensions, in the form of a world preset's. May be NULL.
    const GString *timeline; // NULL unless this is a run.
    sc_save_base base;       // What a save holds besides these chunks.
} sc_store_extras;

// A store that is being filled.
typedef struct sc_store sc_store;

// Returns NULL on failure. The outputs must outlast the store.
sc_store *sc_store_create(const sc_outputs *outputs, sc_error *error);

// Frees a store, which may be NULL, but not its outputs.
void sc_store_free(sc_store *store);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(sc_store, sc_store_free)

// Adds a chunk, and may be called from any thread. The text `dimension` must outlast the store.
bool sc_store_add(sc_store *store, const char *dimension, const sc_chunk *chunk, sc_error *error);

// Returns whether any output of the store has a use for rings and for the spawn.
bool sc_store_takes_rings(const sc_store *store);

// Adds a chunk of the rings (see rings.h) to a store that takes them. It has no share in the
// digest.
bool sc_store_add_ring(sc_store *store, const char *dimension, const sc_chunk *chunk,
                       sc_error *error);

// Gives a save its world spawn, where the provenance has none.
void sc_store_set_spawn(sc_store *store, sc_pos spawn);

// Adds every chunk of a source, and its rings. The source may be a digest file only if no output
// needs more than digests.
bool sc_store_add_source(sc_store *store, const sc_source *source, int32_t threads,
                         sc_error *error);

// Computes the digest of all the chunks into `total`, then writes and commits the outputs.
bool sc_store_finish(sc_store *store, sc_store_extras extras, sc_world_digest *total,
                     sc_error *error);

// Adds the fields "chunks" and "digest" to an object.
void sc_add_world_digest_json(cJSON *json, sc_world_digest total);
