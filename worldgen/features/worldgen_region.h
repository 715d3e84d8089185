// The game's WorldGenRegion: the WorldGenLevel of a chunk that is being decorated. A worker keeps
// one region, and opens and closes it for each chunk.
#pragma once

#include "worldgen/features/edits.h"

// A region's changes are kept in one part for each of the 3 by 3 writable chunks, numbered with x
// fastest. SC_OWN_PART is that of the centre.
enum { SC_PATCH_PARTS = 9, SC_OWN_PART = 4 };

// Where a region's writes go.
typedef enum {
    SC_WRITE_DIRECT, // blocks go into the chunks at once, and the rest when the region closes
    SC_WRITE_LOGGED, // blocks go into the chunks, and all changes are listed in the parts
    SC_WRITE_PATCH,  // blocks go into copies of the chunks, and all changes are listed
} sc_worldgen_region_mode;

// One write of a block, as a watcher sees it.
typedef struct {
    sc_pos pos;
    sc_state old, state;
} sc_watched_write;

// What one placed feature, or one structure, did while one chunk was decorated.
typedef struct {
    sc_chunk_pos chunk;
    int64_t turn; // the chunk's place in the decoration order; unused in patch order
    const char *name;
    int32_t step;         // the decoration step
    int32_t index;        // within the step; -1 for a structure, whose draws are not counted
    int64_t seed, draws;  // the feature's seed, and how often it stepped the generator
    bool draws_gaussians; // it took or left a spare Gaussian, which passes from run to run
    const struct sc_placed_feature *placed; // NULL for a structure
    SC_LIST(sc_watched_write) writes;
    const sc_edits *parts; // the region's, with the edits of this run and of those before it
} sc_feature_run;

// Observes decoration, for tools that explain or check it. Its hooks run on the worker's thread.
typedef struct {
    // Is called after each run. The run's writes last only for the call.
    void (*ran)(void *context, const sc_feature_run *run);
    void *context;
    // If set, is called after a chunk's last run, with the edits for each of the 3 by 3 chunks.
    void (*closed)(void *context, sc_chunk_pos chunk, const sc_edits *parts);
    bool ignores_writes; // runs need not list their writes, which lets ores take their fast path
} sc_feature_watcher;

// A WorldGenLevel with the changes made through it since it was opened.
typedef struct {
    sc_worldgen_level level; // first, so that the level's writer can cast it to the region
    sc_worldgen_region_mode mode;
    sc_edits parts[SC_PATCH_PARTS];
    sc_random random; // what WorldGenRegion.getRandom gives; features are handed another
    const sc_feature_watcher *watcher; // or NULL
    bool is_dark; // lighting has begun beside the chunk, so it no longer reads as open to the sky
    sc_feature_run run; // the one in progress
    const char
        *missing_shape_rule; // a block that got a shape update and has no rule for it, or NULL
    struct sc_worldgen_region_chunk *copies; // for SC_WRITE_PATCH; reused for each chunk
} sc_worldgen_region;

// Records the name of a block that has no shape rule; `name` may be NULL. Of several, it keeps the
// first in alphabetical order, so that the result does not depend on the threads.
static inline void sc_note_missing_shape_rule(const char **kept, const char *name) {
    if (name && (!*kept || strcmp(name, *kept) < 0))
        *kept = name;
}

// Makes a closed region. `world` must outlast it.
sc_worldgen_region *sc_worldgen_region_create(const sc_worldgen_dimension *world);

// Frees a closed region. Its chunks belong to the caller.
void sc_worldgen_region_free(sc_worldgen_region *region);

// Starts the decoration of one chunk. First fill in the level's centre, chunks and set order, and
// the watcher. The chunks need all six heightmaps. SC_WRITE_PATCH leaves the chunks unchanged.
void sc_worldgen_region_open(sc_worldgen_region *region, sc_worldgen_region_mode mode);

// Ends the run in progress, if there is one, and reports it to the watcher.
void sc_worldgen_region_end_run(sc_worldgen_region *region);

// Ends the decoration of the chunk. For SC_WRITE_DIRECT, `patch` is NULL and the remaining changes
// go into the chunks. Otherwise the SC_PATCH_PARTS parts move to `patch`, which the caller owns.
void sc_worldgen_region_close(sc_worldgen_region *region, sc_edits *patch);
