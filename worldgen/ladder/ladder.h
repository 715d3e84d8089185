// The chunk ladder: bringing chunks to a chunk status on several threads, with each step of each
// chunk run exactly once. ladder.c explains the scheduler.
#pragma once

#include "worldgen/ladder/saved_chunks.h"

// The most chunks that one area of a job may have.
#define SC_MAX_JOB_CHUNKS ((int64_t)1 << 24)

// What a job did, for tests and reports.
typedef struct {
    int64_t steps_run[SC_CHUNK_STEPS];
    int64_t most_chunks_held; // at any one time
    // A block that was asked to update its shape and has no rule for that, or NULL.
    const char *missing_shape_rule;
} sc_ladder_counts;

// Keeps unfinished neighbours from one job to the next, so that asking for chunks a few at a time
// costs no more than asking for all at once. Every job that uses it must have the same generator,
// save, status and order, and the order must not be sequential.
typedef struct sc_chunk_cache sc_chunk_cache;

// Returns an empty cache.
sc_chunk_cache *sc_chunk_cache_create(void);

// Frees the cache and its chunks. It may be NULL.
void sc_chunk_cache_free(sc_chunk_cache *cache);

// Which unfinished chunks around a job's own are to be given out. See rings.h.
typedef struct sc_ring_plan sc_ring_plan;

// The public sc_job, with the options that only simctl itself uses.
typedef struct {
    sc_job job;
    // These take the place of the job's one area. They must not overlap.
    const sc_area *areas;
    size_t area_count;
    // If set, this sees each chunk of the areas after each step of terrain, on that step's thread.
    // In a sequential order it also sees the chunk as `features`, at the moment when the areas' own
    // chunks have all had their effect on it and the rings around them have had none.
    void (*after_step)(void *context, const sc_chunk *chunk, sc_status status);
    sc_ladder_counts *counts;          // filled in, if set
    const sc_feature_watcher *watcher; // or NULL
    sc_chunk_cache *cache;             // or NULL
    // The save to carry on from, or NULL. The order must not be sequential.
    const sc_saved_chunks *saved;
    // These two are for rings.c. With the second, the areas' chunks only take their turns.
    sc_ring_plan *rings;
    bool only_decorates;
} sc_ladder_job;

// Returns whether the order decorates the job's chunks one after another. A chunk then depends on
// the job's area, and not only on the seed and its position.
static inline bool sc_order_is_sequential(sc_order_kind kind) {
    return kind != SC_ORDER_POSITIONAL && kind != SC_ORDER_PATCH;
}

// Returns how many rings around its area a job decorates for the sake of the area's own chunks. The
// job must go at least as far as `features`.
int32_t sc_decorated_rings(const sc_job *job);

// The name of each kind of order, as --order spells it.
extern const char *const sc_order_names[SC_ORDER_LISTED + 1];

// Fails unless the area has chunks, lies within the world and is within the limit on a job's size.
bool sc_check_area(sc_area area, sc_error *error);

// Generates the job's chunks, and gives each to the job's sink on some worker's thread. Returns
// when all are done, or at the first error.
bool sc_run_ladder(const sc_generator *generator, const sc_ladder_job *job, sc_error *error);
