#include "worldgen/ladder/steps.h"

#include "sim/world/heightmap.h"
#include "worldgen/ladder/bonus_chest.h"
#include "worldgen/ladder/decorate.h"
#include "worldgen/ladder/spawn_step.h"
#include "worldgen/terrain/fill.h"
#include "worldgen/terrain/surface.h"

// Returns the chunk at an offset from the step's own, or NULL if it is out of the job.
static sc_proto_chunk *neighbour(const sc_step_input *input, int32_t dx, int32_t dz) {
    sc_chunk_pos own = input->own->pos;
    sc_proto_chunk *found = input->find(input->context, (sc_chunk_pos){own.x + dx, own.z + dz});
    assert(!found || found->step >= sc_steps[input->step].needs);
    return found;
}

static void run_biomes(sc_worker_context *worker, const sc_step_input *input) {
    sc_fill_biomes(worker->biomes, input->own->chunk);
}

static void run_noise(sc_worker_context *worker, const sc_step_input *input) {
    sc_chunk *chunk = input->own->chunk;
    if (worker->generator->is_flat)
        sc_fill_flat(&worker->generator->layers, chunk);
    else
        sc_fill_noise(&worker->generator->settings, worker->cells, worker->aquifers, chunk,
                      worker->structure_finder ? sc_beard_of(worker->structure_finder, chunk->pos)
                                               : NULL);
    sc_heightmap_compute(chunk, SC_WORLD_SURFACE_WG);
    sc_heightmap_compute(chunk, SC_OCEAN_FLOOR_WG);
}

static void run_surface(sc_worker_context *worker, const sc_step_input *input) {
    const sc_chunk *around[9];
    for (int i = 0; i < 9; i++)
        around[i] = neighbour(input, i / 3 - 1, i % 3 - 1)->chunk;
    if (worker->surface)
        sc_build_surface(worker->surface, input->own->chunk, around);
}

static void run_carvers(sc_worker_context *worker, const sc_step_input *input) {
    if (worker->carving)
        sc_carve(worker->carving, input->own->chunk);
}

// Puts the chunks within `radius` of the step's own in the level, and leaves the rest out.
static void fill_level(sc_worldgen_level *level, const sc_step_input *input, int32_t radius) {
    level->centre = input->own->pos;
    memset((void *)level->chunks, 0, sizeof level->chunks);
    for (int32_t dx = -radius; dx <= radius; dx++) {
        for (int32_t dz = -radius; dz <= radius; dz++) {
            const sc_proto_chunk *near = neighbour(input, dx, dz);
            level->chunks[SC_WORLDGEN_RADIUS + dx][SC_WORLDGEN_RADIUS + dz] =
                near ? near->chunk : NULL;
        }
    }
}

// Decorates in patch order or a sequential one. The positional order has its own function.
static void run_features(sc_worker_context *worker, const sc_step_input *input) {
    bool is_patch = !input->settled;
    fill_level(&worker->region->level, input, is_patch ? 1 : SC_WORLDGEN_RADIUS);
    if (is_patch)
        input->own->patch = g_new(sc_edits, SC_PATCH_PARTS);
    worker->region->level.was_reloaded = input->own->was_reloaded;
    sc_worldgen_region_open(worker->region, is_patch ? SC_WRITE_PATCH : SC_WRITE_DIRECT);
    sc_decorate(worker->generator, worker->region, worker->structure_finder, input->settled);
    sc_worldgen_region_close(worker->region, input->own->patch);
}

// Each patch was made from bare terrain, so the result is a function of position. In a sequential
// order the blocks are in place already. A chunk that was saved as decorated has no patch.
static void run_merge(sc_worker_context *worker, const sc_step_input *input) {
    sc_proto_chunk *own = input->own;
    for (int i = 0; !input->settled && i < SC_PATCH_PARTS; i++) {
        int near = sc_patch_writer(i);
        sc_edits *patch = neighbour(input, near % 3 - 1, near / 3 - 1)->patch;
        if (patch)
            sc_edits_apply(&patch[SC_PATCH_PARTS - 1 - near], own->chunk);
    }
    sc_edits_finish(own->chunk);
}

// Light spreads only into neighbours that have been lit. The others take it in when they are.
static sc_chunk *find_lit_chunk(void *context, sc_chunk_pos pos) {
    const sc_step_input *input = context;
    if (!sc_area_contains(sc_area_around(input->own->pos, 1), pos))
        return NULL;
    const sc_proto_chunk *near = input->find(input->context, pos);
    return near == input->own || near->step >= SC_STEP_LIT ? near->chunk : NULL;
}

// The bonus chest goes in first, so that its torches are lit with the rest.
static void run_light(sc_worker_context *worker, const sc_step_input *input) {
    const sc_generator *generator = worker->generator;
    if (generator->has_bonus_chest && input->goal == SC_STATUS_FULL &&
        sc_chunk_pos_equal(input->own->pos, sc_chunk_of(generator->spawn)))
        sc_add_bonus_chest(input->own->chunk, generator->seed);
    sc_light_engine *light_engine = &worker->light_engine;
    sc_step_input lookup = *input; // the engine's context cannot be const
    light_engine->context = &lookup;
    sc_light_chunk(light_engine, input->own->chunk);
    // Nothing reacts to changes of light during generation, so the record of them is dropped.
    for (size_t i = 0; i < light_engine->changed.count; i++)
        light_engine->changed.items[i]->relit.first = light_engine->changed.items[i]->relit.end = 0;
    light_engine->changed.count = 0;
    input->own->own_light = sc_light_sections_of(input->own->chunk);
}

// Works out which sections store light, and runs the `spawn` status if the job goes that far.
static void run_finish(sc_worker_context *worker, const sc_step_input *input) {
    sc_proto_chunk *own = input->own;
    for (int i = 0; i < 9; i++) {
        const sc_light_sections *near = &neighbour(input, i / 3 - 1, i % 3 - 1)->own_light;
        for (int32_t section = 0; section < own->chunk->section_count + 2; section++)
            own->kept_light.has[section] |= near->has[section];
    }
    if (input->goal < SC_STATUS_SPAWN || own->saved_status >= SC_STATUS_SPAWN ||
        !worker->generator->spawn_settings)
        return;
    fill_level(&worker->region->level, input, 1);
    sc_spawn_original_mobs(worker->generator, worker->region);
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

void sc_run_step(sc_worker_context *worker, const sc_step_input *input) {
    if (input->run)
        input->run(worker, input);
    else if (sc_steps[input->step].run)
        sc_steps[input->step].run(worker, input);
}

sc_chunk_step sc_chunk_step_for(sc_status status) {
    sc_chunk_step step = SC_STEP_EMPTY;
    while (sc_steps[step].status < status)
        step++;
    return step;
}

// Reaching `target` takes the step before it in the same chunk, and the step that it needs one
// chunk further out. The radius is the greater of what those two take.
int32_t sc_ladder_radius(sc_chunk_step target, sc_chunk_step step) {
    if (step >= target)
        return step == target ? 0 : -1;
    sc_chunk_step needs = sc_steps[target].needs;
    int32_t own = sc_ladder_radius(target - 1, step);
    if (needs == SC_STEP_EMPTY || needs < step)
        return MAX(own, 0);
    int32_t through_neighbours = 1 + sc_ladder_radius(needs, step);
    return MAX(own, through_neighbours);
}

// At `full` the game turns a ProtoChunk into a LevelChunk. That drops the two heightmaps of bare
// terrain, and saves one more field with each block entity.
static void convert_to_level_chunk(sc_chunk *chunk) {
    sc_arena *arena = &chunk->arena;
    chunk->heightmaps[SC_WORLD_SURFACE_WG] = chunk->heightmaps[SC_OCEAN_FLOOR_WG] = NULL;
    if (!chunk->block_entities)
        return;
    sc_nbt *list = sc_nbt_copy(arena, chunk->block_entities);
    for (sc_nbt *tag = list->first; tag; tag = tag->next)
        sc_nbt_set(tag, "keepPacked", sc_nbt_new_integer(arena, SC_NBT_BYTE, 0));
    chunk->block_entities = list;
}

sc_chunk sc_chunk_for_output(sc_worker_context *worker, const sc_proto_chunk *own,
                             sc_status status) {
    sc_chunk output = *own->chunk;
    output.arena = (sc_arena){0};
    output.status = status;
    if (worker->structure_finder && status >= SC_STATUS_STRUCTURE_STARTS)
        sc_record_structures(worker->structure_finder, &output, status);
    if (status >= SC_STATUS_LIGHT)
        sc_keep_light_in(&output, &own->kept_light);
    output.knows_entities = status >= SC_STATUS_FEATURES;
    if (status == SC_STATUS_FULL)
        convert_to_level_chunk(&output);
    return output;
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
        (sc_light_engine){.find = find_lit_chunk, .has_sky = generator->type.has_sky_light};
    if (generator->is_flat)
        return worker;
    worker->cells = sc_noise_cells_create(graph, generator->simd, generator->settings.shape);
    worker->estimates = sc_preliminary_surface_create(&generator->settings, graph, generator->simd);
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
        sc_preliminary_surface_free(worker->estimates);
        sc_noise_cells_free(worker->cells);
    }
    sc_light_engine_clear(&worker->light_engine);
    sc_worldgen_region_free(worker->region);
    g_clear_pointer(&worker->structure_finder, sc_structure_finder_free);
    sc_biome_sampler_free(worker->biomes);
    g_free(worker);
}
