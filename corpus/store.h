// Where finished chunks go: digested, counted, and written to whichever outputs were asked for.
#pragma once

#include "corpus/digests/digest_file.h"
#include "corpus/output/output.h"

typedef struct {
    sc_output *file;   // a corpus or a run, or NULL
    bool digests_only; // write `file` as a digest file
    sc_output *world;  // a save, or NULL
} sc_outputs;

static inline void sc_outputs_clear(sc_outputs *outputs) {
    g_clear_pointer(&outputs->file, sc_output_free);
    g_clear_pointer(&outputs->world, sc_output_free);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(sc_outputs, sc_outputs_clear)

// What is known only when all the chunks are in.
typedef struct {
    const cJSON *provenance;
    const cJSON *dimensions; // for a save, as in a world preset; may be NULL
    const GString *timeline; // of a run; may be NULL
} sc_store_extras;

typedef struct sc_store sc_store;

// The outputs must outlast the store.
sc_store *sc_store_create(const sc_outputs *outputs, sc_error *error);
void sc_store_free(sc_store *store);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(sc_store, sc_store_free)

// From any thread. `dimension` must outlast the store.
bool sc_store_add(sc_store *store, const char *dimension, const sc_chunk *chunk, sc_error *error);

// All of its chunks. Of a digest file only if no output needs more than digests.
bool sc_store_add_source(sc_store *store, const sc_source *source, int32_t threads,
                         sc_error *error);
bool sc_store_finish(sc_store *store, sc_store_extras extras, sc_total *total, sc_error *error);
