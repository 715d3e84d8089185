// The memory that threads decorate a tile in. It is made once for a tile and shared by all its
// runs.
#pragma once

#include "goldens/saves/decoration/chunk_buffer.h"

// A worker can hold this many finished chunks at once, so that two runs can be compared.
enum { SC_FINAL_CHUNK_SLOTS = 2 };

// What one thread works in. A chunk that is taken from it lasts until its buffer is next used.
typedef struct {
    sc_worldgen_region *region;
    sc_structure_finder *structure_finder; // NULL in a world without structures
    sc_feature_watcher watcher;
    sc_chunk_buffer around[SC_NEAR];                    // the chunks that a turn reads and writes
    sc_chunk_buffer final_chunks[SC_FINAL_CHUNK_SLOTS]; // these track their last writes
} sc_decoration_worker;

// A tile, with a worker for each of its threads.
typedef struct {
    const sc_tile *tile;
    sc_decoration_worker **workers;
    sc_names surface_readers; // the ids of the features that are placed on WORLD_SURFACE_WG
    sc_set_order set_order;   // the one that the save was made with
    bool is_patch;            // each chunk decorates bare terrain, as in simctl's own `patch` order
    int64_t reseeding;        // see SC_IS_RESEEDED
    sc_arena arena;
} sc_worker_pool;

// The tile must outlast the pool.
sc_worker_pool *sc_worker_pool_create(const sc_tile *tile);

// Frees the pool and its workers.
void sc_worker_pool_free(sc_worker_pool *pool);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(sc_worker_pool, sc_worker_pool_free)
