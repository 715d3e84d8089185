// One job cut into parts for many machines, and the parts of an area joined again.
#pragma once

#include "corpus/store.h"

enum { SC_MOST_SHARDS = 1 << 20 };

// The index counts from 1. A count of 0 stands for a job that is not cut.
typedef struct {
    int32_t index, count;
} sc_shard;

// A list is dealt out as cards are.
static inline bool sc_shard_holds(sc_shard shard, size_t item) {
    return shard.count == 0 || item % (size_t)shard.count == (size_t)shard.index - 1;
}

// Fails if some shard would be empty. `things` is a plural.
bool sc_check_shard(sc_shard shard, int64_t count, const char *things, sc_error *error);

// As near to square as may be, since each tile also generates a margin around itself.
sc_area sc_shard_tile(sc_area area, sc_shard shard);

// Adds "shard" to a part's JSON, and gives it.
cJSON *sc_shard_mark(cJSON *part, sc_shard shard);

// Gives the position among `parts` of each shard in turn, or fails on a gap or an overlap.
size_t *sc_order_shards(const cJSON *const *parts, const char *const *paths, size_t count,
                        sc_error *error);

// The parts are corpora or digest files. For a save, their marks must have the world's
// "dimensions". Gives the provenance of the whole, or NULL.
cJSON *sc_merge_tiles(const char *const *paths, size_t count, const sc_outputs *outputs,
                      int32_t threads, sc_total *total, sc_error *error);
