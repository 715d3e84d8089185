// Bringing chunks up the ladder on several threads, each step of each chunk exactly once.
#pragma once

#include "worldgen/ladder/steps.h"

#define SC_MAX_JOB_CHUNKS ((int64_t)1 << 24)

typedef struct {
    int64_t steps_run[SC_CHUNK_STEPS];
    int64_t most_chunks_held;
    const char *unshaped; // as a draft has it
} sc_ladder_counts;

// Keeps unfinished neighbours from one job to the next, so that asking for chunks a few at a time
// costs no more than asking for all at once. For one generator, one status, and one order, which
// must not be sequential.
typedef struct sc_chunk_cache sc_chunk_cache;

sc_chunk_cache *sc_chunk_cache_create(void);
void sc_chunk_cache_free(sc_chunk_cache *cache);

// A job with more in it than the public one has.
typedef struct {
    sc_job job;
    const sc_area *areas; // in place of the job's one. They must not overlap
    size_t area_count;
    // If set, sees each chunk of the areas after each step of terrain, on that step's thread. In a
    // sequential order it also sees it as `features`, when the areas' own chunks have all had
    // their effect on it and the rings around them have had none.
    void (*after_step)(void *context, const sc_chunk *chunk, sc_status status);
    sc_ladder_counts *counts;          // filled in, if set
    const sc_feature_watcher *watcher; // or NULL
    sc_chunk_cache *cache;             // or NULL
} sc_ladder_job;

// Whether a chunk depends on the job's area, and not only on the seed and its position.
static inline bool sc_order_is_sequential(sc_order_kind kind) {
    return kind != SC_ORDER_POSITIONAL && kind != SC_ORDER_PATCH;
}

// By kind, as --order spells them.
extern const char *const sc_order_names[SC_ORDER_LISTED + 1];

// Whether the area is within the world and the limit on a job's size.
bool sc_check_area(sc_area area, sc_error *error);

bool sc_run_ladder(const sc_generator *generator, const sc_ladder_job *job, sc_error *error);
