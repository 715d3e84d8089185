#include "worldgen/ladder/steps.h"

#include "sim/world/heightmap.h"
#include "worldgen/ladder/decorate.h"
#include "worldgen/ladder/populate.h"
#include "worldgen/terrain/fill.h"
#include "worldgen/terrain/surface.h"

static sc_climbing *neighbour(const sc_window *window, int32_t dx, int32_t dz) {
    sc_chunk_pos own = window->own->pos;
    sc_climbing *found = window->find(window->context, (sc_chunk_pos){own.x + dx, own.z + dz});
    assert(!found || found->step >= sc_steps[window->step].needs);
    return found;
}

static void run_biomes(sc_worker_context *worker, const sc_window *window) {
    sc_fill_biomes(worker->biomes, window->own->chunk);
}

static void run_noise(sc_worker_context *worker, const sc_window *window) {
    sc_chunk *chunk = window->own->chunk;
    if (worker->generator->is_flat)
        sc_fill_flat(&worker->generator->layers, chunk);
    else
        sc_fill_noise(&worker->generator->settings, worker->cells, worker->aquifers, chunk,
                      worker->structure_finder ? sc_beard_of(worker->structure_finder, chunk->pos)
                                               : NULL);
    sc_heightmap_compute(chunk, SC_WORLD_SURFACE_WG);
    sc_heightmap_compute(chunk, SC_OCEAN_FLOOR_WG);
}

static void run_surface(sc_worker_context *worker, const sc_window *window) {
    const sc_chunk *around[9];
    for (int i = 0; i < 9; i++)
        around[i] = neighbour(window, i / 3 - 1, i % 3 - 1)->chunk;
    if (worker->surface)
        sc_build_surface(worker->surface, window->own->chunk, around);
}

static void run_carvers(sc_worker_context *worker, const sc_window *window) {
    if (worker->carving)
        sc_carve(worker->carving, window->own->chunk);
}

static void fill_site(sc_worldgen_level *level, const sc_window *window, int32_t radius) {
    level->centre = window->own->pos;
    memset((void *)level->chunks, 0, sizeof level->chunks);
    for (int32_t dx = -radius; dx <= radius; dx++) {
        for (int32_t dz = -radius; dz <= radius; dz++) {
            const sc_climbing *near = neighbour(window, dx, dz);
            level->chunks[SC_WORLDGEN_RADIUS + dx][SC_WORLDGEN_RADIUS + dz] =
                near ? near->chunk : NULL;
        }
    }
}

static void run_features(sc_worker_context *worker, const sc_window *window) {
    bool is_patch = !window->settled;
    fill_site(&worker->region->level, window, is_patch ? 1 : SC_WORLDGEN_RADIUS);
    if (is_patch)
        window->own->patch = g_new(sc_edits, SC_PATCH_PARTS);
    sc_worldgen_region_open(worker->region, is_patch ? SC_WRITE_PATCH : SC_WRITE_DIRECT);
    sc_decorate(worker->generator, worker->region, worker->structure_finder, window->settled);
    sc_worldgen_region_close(worker->region, window->own->patch);
}

// A chunk takes its own patch, then its neighbours' with dx fastest: (-1, -1), (0, -1), (1, -1),
// (-1, 0) and so on. Each was made from bare terrain, so the result is a function of position.
static void run_merge(sc_worker_context *worker, const sc_window *window) {
    sc_climbing *own = window->own;
    if (own->patch)
        sc_edits_apply(&own->patch[SC_OWN_PART], own->chunk);
    for (int i = 0; own->patch && i < SC_PATCH_PARTS; i++)
        sc_edits_apply(&neighbour(window, i % 3 - 1, i / 3 - 1)->patch[SC_PATCH_PARTS - 1 - i],
                       own->chunk);
    sc_edits_settle(own->chunk);
}

static sc_chunk *find_lit(void *context, sc_chunk_pos pos) {
    const sc_window *window = context;
    if (!sc_area_holds(sc_area_around(window->own->pos, 1), pos))
        return NULL;
    const sc_climbing *near = window->find(window->context, pos);
    return near == window->own || near->step >= SC_STEP_LIT ? near->chunk : NULL;
}

static void run_light(sc_worker_context *worker, const sc_window *window) {
    sc_light_engine *light_engine = &worker->light_engine;
    light_engine->context = (void *)window;
    sc_light_chunk(light_engine, window->own->chunk);
    for (size_t i = 0; i < light_engine->changed.count; i++)
        light_engine->changed.items[i]->relit.first = light_engine->changed.items[i]->relit.end = 0;
    light_engine->changed.count = 0;
    window->own->own_light = sc_light_sections_of(window->own->chunk);
}

static void run_finish(sc_worker_context *worker, const sc_window *window) {
    sc_climbing *own = window->own;
    for (int i = 0; i < 9; i++) {
        const sc_light_sections *near = &neighbour(window, i / 3 - 1, i % 3 - 1)->own_light;
        for (int32_t section = 0; section < own->chunk->section_count + 2; section++)
            own->kept_light.has[section] |= near->has[section];
    }
    if (window->goal < SC_STATUS_SPAWN || !worker->generator->spawn_settings)
        return;
    fill_site(&worker->region->level, window, 1);
    sc_populate(worker->generator, worker->region);
}

const sc_step_info sc_steps[SC_CHUNK_STEPS] = {
    [SC_STEP_EMPTY] = {SC_STATUS_STRUCTURE_REFERENCES, SC_STEP_EMPTY, NULL},
    [SC_STEP_BIOMES] = {SC_STATUS_BIOMES, SC_STEP_EMPTY, run_biomes},
    [SC_STEP_NOISE] = {SC_STATUS_NOISE, SC_STEP_EMPTY, run_noise},
    [SC_STEP_SURFACE] = {SC_STATUS_SURFACE, SC_STEP_BIOMES, run_surface},
    [SC_STEP_CARVERS] = {SC_STATUS_CARVERS, SC_STEP_EMPTY, run_carvers},
    [SC_STEP_DECORATED] = {SC_STATUS_CARVERS, SC_STEP_CARVERS, run_features},
    [SC_STEP_MERGED] = {SC_STATUS_INITIALIZE_LIGHT, SC_STEP_DECORATED, run_merge},
    [SC_STEP_LIT] = {SC_STATUS_INITIALIZE_LIGHT, SC_STEP_EMPTY, run_light},
    [SC_STEP_FINISHED] = {SC_STATUS_FULL, SC_STEP_LIT, run_finish},
};

void sc_run_step(sc_worker_context *worker, const sc_window *window) {
    if (window->run)
        window->run(worker, window);
    else if (sc_steps[window->step].run)
        sc_steps[window->step].run(worker, window);
}

sc_chunk_step sc_chunk_step_for(sc_status status) {
    sc_chunk_step step = SC_STEP_EMPTY;
    while (sc_steps[step].status < status)
        step++;
    return step;
}

int32_t sc_ladder_radius(sc_chunk_step target, sc_chunk_step step) {
    if (step >= target)
        return step == target ? 0 : -1;
    sc_chunk_step needs = sc_steps[target].needs;
    int32_t own = sc_ladder_radius(target - 1, step),
            through =
                needs != SC_STEP_EMPTY && needs >= step ? 1 + sc_ladder_radius(needs, step) : 0;
    return MAX(own, through);
}

// A live chunk forgets the bare terrain, and saves two more fields with each block entity.
static void promote(sc_chunk *chunk) {
    sc_arena *arena = &chunk->arena;
    chunk->heightmaps[SC_WORLD_SURFACE_WG] = chunk->heightmaps[SC_OCEAN_FLOOR_WG] = NULL;
    if (!chunk->block_entities)
        return;
    sc_nbt *list = sc_nbt_copy(arena, chunk->block_entities);
    for (sc_nbt *tag = list->first; tag; tag = tag->next) {
        sc_nbt_set(tag, "keepPacked", sc_nbt_new_integer(arena, SC_NBT_BYTE, 0));
        if (!sc_nbt_child(tag, "components"))
            sc_nbt_set(tag, "components", sc_nbt_new(arena, SC_NBT_COMPOUND));
    }
    chunk->block_entities = list;
}

sc_chunk sc_present_chunk(sc_worker_context *worker, const sc_climbing *own, sc_status status) {
    sc_chunk shown = *own->chunk;
    shown.arena = (sc_arena){0};
    shown.status = status;
    if (worker->structure_finder && status >= SC_STATUS_STRUCTURE_STARTS)
        sc_record_starts(worker->structure_finder, &shown);
    if (worker->structure_finder && status >= SC_STATUS_STRUCTURE_REFERENCES)
        sc_record_references(worker->structure_finder, &shown);
    if (status >= SC_STATUS_LIGHT)
        sc_keep_light_in(&shown, &own->kept_light);
    shown.knows_entities = status >= SC_STATUS_FEATURES;
    if (status == SC_STATUS_FULL)
        promote(&shown);
    return shown;
}

sc_worker_context *sc_worker_context_create(const sc_generator *generator) {
    const sc_density_graph *graph = &generator->graph;
    sc_worker_context *worker = g_new0(sc_worker_context, 1);
    worker->generator = generator;
    worker->biomes = sc_biome_sampler_create(&generator->biomes, graph, generator->simd);
    worker->structure_finder =
        generator->omits_structures ? NULL : sc_structure_finder_create(generator->structures);
    worker->region = sc_worldgen_region_create(&generator->world);
    worker->light_engine =
        (sc_light_engine){.find = find_lit, .has_sky = generator->type.has_sky_light};
    if (generator->is_flat)
        return worker;
    worker->cells = sc_cells_create(graph, generator->simd, generator->settings.shape);
    worker->estimates = sc_estimates_create(&generator->settings, graph, generator->simd);
    worker->aquifers =
        sc_aquifers_create(&generator->settings, worker->estimates, graph, generator->simd);
    worker->surface =
        sc_surface_column_create(&generator->surface, worker->estimates, generator->simd);
    worker->carving = sc_carving_create(&generator->carvers, generator->seed, worker->biomes,
                                        worker->aquifers, worker->surface);
    return worker;
}

void sc_worker_context_free(sc_worker_context *worker) {
    if (!worker->generator->is_flat) {
        sc_carving_free(worker->carving);
        sc_surface_column_free(worker->surface);
        sc_aquifers_free(worker->aquifers);
        sc_estimates_free(worker->estimates);
        sc_cells_free(worker->cells);
    }
    sc_light_engine_clear(&worker->light_engine);
    sc_worldgen_region_free(worker->region);
    g_clear_pointer(&worker->structure_finder, sc_structure_finder_free);
    sc_biome_sampler_free(worker->biomes);
    g_free(worker);
}
