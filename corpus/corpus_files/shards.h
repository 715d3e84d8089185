// Sharding: cutting one job into parts that different machines can run, and merging the parts of an
// area again. A list of seeds or rows is shared out item by item, and an area is cut into
// rectangular tiles. See docs/cluster.md.
#pragma once

#include "corpus/store.h"

// The most shards that a job may be cut into.
enum { SC_MAX_SHARDS = 1 << 20 };

// Shard `index` of `count`, as in --shard I/N. The index counts from 1. A count of 0 stands for a
// job that is not cut.
typedef struct {
    int32_t index, count;
} sc_shard;

// Returns whether an item of a list, counted from 0, belongs to the shard. Items are shared out
// round-robin.
static inline bool sc_shard_holds(sc_shard shard, size_t item) {
    return shard.count == 0 || item % (size_t)shard.count == (size_t)shard.index - 1;
}

// Fails if there are more shards than the job's `count` items, since some shard would be empty.
// `things` names the items in the plural, for the message.
bool sc_check_shard(sc_shard shard, int64_t count, const char *things, sc_error *error);

// Returns the shard's tile of an area. Tiles are as nearly square as possible, because each one
// also has to generate a margin around itself.
sc_area sc_shard_tile(sc_area area, sc_shard shard);

// Adds the object "shard", with the index and the count, to a part's JSON. Returns that object.
cJSON *sc_shard_add_json(cJSON *part, sc_shard shard);

// Takes the JSON of each part, and returns an array whose element i is the position in `parts` of
// shard i + 1. Free it with g_free. Returns NULL if a shard is missing or is there twice. `paths`
// name the parts in errors.
size_t *sc_order_shards(const cJSON *const *parts, const char *const *paths, size_t count,
                        sc_error *error);

// Merges the tiles of an area, which are corpora or digest files, into the outputs. To write a
// save, each part's "shard" object must hold the world's "dimensions", and `extra_packs` is as
// in sc_save_base. Returns the provenance of the whole, which the caller frees, or NULL on failure.
cJSON *sc_merge_tiles(const char *const *paths, size_t count, const sc_outputs *outputs,
                      GPtrArray *extra_packs, int32_t threads, sc_world_digest *total,
                      sc_error *error);
