// The site of a chunk that is being decorated.
#pragma once

#include "worldgen/features/edits.h"

// For the 3 by 3 chunks, x fastest.
enum { SC_PATCH_PARTS = 9, SC_OWN_PART = 4 };

// Where a draft's writes go.
typedef enum {
    SC_DRAFT_DIRECT, // straight into the chunks
    SC_DRAFT_LOGGED, // blocks go into the chunks, and everything goes into a list of edits for each
    SC_DRAFT_PATCH,  // into copies of the chunks, and a list of edits for each
} sc_draft_mode;

typedef struct {
    sc_pos pos;
    sc_state old, state;
} sc_watched_write;

// One feature, or one structure, in one chunk.
typedef struct {
    sc_chunk_pos chunk;
    int64_t turn; // its chunk's place in the order, unless that is patch
    const char *name;
    int32_t step;
    int32_t index; // within the step; -1 for a structure, which has no seed or draws here
    int64_t seed, draws;
    SC_LIST(sc_watched_write) writes;
} sc_feature_run;

// Called on the worker's thread. The run's writes last only for the call.
typedef struct {
    void (*ran)(void *context, const sc_feature_run *run);
    void *context;
    // If set, sees the edits for each of the 3 by 3 chunks when a chunk's last run has ended.
    void (*closed)(void *context, sc_chunk_pos chunk, const sc_edits *parts);
} sc_feature_watcher;

typedef struct {
    sc_site site; // first, so that the site's writer can find its draft
    sc_draft_mode mode;
    sc_edits parts[SC_PATCH_PARTS];
    sc_random random;
    const sc_feature_watcher *watcher; // or NULL
    sc_feature_run run;
    const char *unshaped; // a block that was asked for its shape and has no rule, or NULL
    struct sc_draft_chunk *copies;
} sc_draft;

// Keeps the first name by the alphabet, so that the threads make no difference.
static inline void sc_note_unshaped(const char **kept, const char *name) {
    if (name && (!*kept || strcmp(name, *kept) < 0))
        *kept = name;
}

sc_draft *sc_draft_create(const sc_site_world *world);
void sc_draft_free(sc_draft *draft);

// Fill in the site's centre, chunks and set order first, and the watcher. The chunks need all six
// heightmaps. A patch leaves them as they are.
void sc_draft_open(sc_draft *draft, sc_draft_mode mode);

// Tells the watcher of the run so far, if there is one.
void sc_draft_end_run(sc_draft *draft);

// `patch` gets the parts, and is NULL if the draft is direct.
void sc_draft_close(sc_draft *draft, sc_edits *patch);
