// The site of a chunk that is being decorated.
#pragma once

#include "worldgen/features/edits.h"

// For the 3 by 3 chunks, x fastest.
enum { SC_PATCH_PARTS = 9, SC_OWN_PART = 4 };

// Where a draft's writes go.
typedef enum {
    SC_WRITE_DIRECT, // straight into the chunks
    SC_WRITE_LOGGED, // blocks go into the chunks, and everything goes into a list of edits for each
    SC_WRITE_PATCH,  // into copies of the chunks, and a list of edits for each
} sc_worldgen_region_mode;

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
    sc_worldgen_level level; // first, so that the site's writer can find its draft
    sc_worldgen_region_mode mode;
    sc_edits parts[SC_PATCH_PARTS];
    sc_random random;
    const sc_feature_watcher *watcher; // or NULL
    sc_feature_run run;
    const char *unshaped; // a block that was asked for its shape and has no rule, or NULL
    struct sc_worldgen_region_chunk *copies;
} sc_worldgen_region;

// Keeps the first name by the alphabet, so that the threads make no difference.
static inline void sc_note_unshaped(const char **kept, const char *name) {
    if (name && (!*kept || strcmp(name, *kept) < 0))
        *kept = name;
}

sc_worldgen_region *sc_worldgen_region_create(const sc_worldgen_dimension *world);
void sc_worldgen_region_free(sc_worldgen_region *region);

// Fill in the site's centre, chunks and set order first, and the watcher. The chunks need all six
// heightmaps. A patch leaves them as they are.
void sc_worldgen_region_open(sc_worldgen_region *region, sc_worldgen_region_mode mode);

// Tells the watcher of the run so far, if there is one.
void sc_worldgen_region_end_run(sc_worldgen_region *region);

// `patch` gets the parts, and is NULL if the draft is direct.
void sc_worldgen_region_close(sc_worldgen_region *region, sc_edits *patch);
