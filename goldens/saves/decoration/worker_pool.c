#include "goldens/saves/decoration/worker_pool.h"

#include "sim/world/heightmap.h"

static sc_decoration_worker *create_worker(const sc_generator *generator, sc_set_order set_order) {
    sc_decoration_worker *self = g_new0(sc_decoration_worker, 1);
    self->region = sc_worldgen_region_create(&generator->world);
    self->region->level.set_order = set_order;
    self->region->watcher = &self->watcher;
    self->structure_finder =
        generator->omits_structures ? NULL : sc_structure_finder_create(generator->structures);
    for (int i = 0; i < SC_NEAR; i++)
        self->around[i].chunk = sc_generator_empty_chunk(generator, (sc_chunk_pos){0, 0});
    for (int i = 0; i < SC_FINAL_CHUNK_SLOTS; i++) {
        self->final_chunks[i].chunk = sc_generator_empty_chunk(generator, (sc_chunk_pos){0, 0});
        self->final_chunks[i].last_writes =
            g_new0(sc_last_write, (size_t)generator->type.height * SC_COLUMNS);
    }
    return self;
}

static void free_worker(sc_decoration_worker *self) {
    for (int i = 0; i < SC_NEAR; i++)
        sc_chunk_free(self->around[i].chunk);
    for (int i = 0; i < SC_FINAL_CHUNK_SLOTS; i++) {
        sc_chunk_free(self->final_chunks[i].chunk);
        g_free(self->final_chunks[i].last_writes);
    }
    g_clear_pointer(&self->structure_finder, sc_structure_finder_free);
    sc_worldgen_region_free(self->region);
    g_free(self);
}

// Finds the placed features that have a placement modifier on the WORLD_SURFACE_WG heightmap.
static void list_surface_readers(sc_worker_pool *pool) {
    const sc_generator *generator = pool->tile->generator;
    for (size_t i = 0; i < generator->sorted_features.count; i++) {
        const char *id = generator->sorted_features.items[i].placed->id;
        sc_doc doc;
        if (!id ||
            !sc_packs_read(generator->packs, "worldgen/placed_feature", id, &doc, &(sc_error){0}))
            continue;
        const cJSON *modifiers = sc_json_get(doc.root, "placement"), *modifier;
        cJSON_ArrayForEach (modifier, modifiers)
            if (g_strcmp0(cJSON_GetStringValue(sc_json_get(modifier, "heightmap")),
                          sc_heightmap_names[SC_WORLD_SURFACE_WG]) == 0)
                SC_PUSH_IN(&pool->arena, pool->surface_readers, id);
    }
}

sc_worker_pool *sc_worker_pool_create(const sc_tile *tile) {
    sc_worker_pool *pool = g_new0(sc_worker_pool, 1);
    pool->tile = tile;
    if (strcmp(sc_save_option(tile->dimension->save, "set_order"), "insertion") == 0)
        pool->set_order = SC_SET_ORDER_INSERTION;
    list_surface_readers(pool);
    pool->workers = SC_ARENA_NEW(&pool->arena, sc_decoration_worker *, (size_t)tile->threads);
    for (int32_t i = 0; i < tile->threads; i++)
        pool->workers[i] = create_worker(tile->generator, pool->set_order);
    return pool;
}

void sc_worker_pool_free(sc_worker_pool *pool) {
    for (int32_t i = 0; i < pool->tile->threads; i++)
        free_worker(pool->workers[i]);
    sc_arena_free(&pool->arena);
    g_free(pool);
}
