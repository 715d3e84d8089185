#include "worldgen/ladder/steps.h"

#include "sim/world/heightmap.h"
#include "worldgen/ladder/decorate.h"
#include "worldgen/ladder/populate.h"
#include "worldgen/terrain/fill.h"
#include "worldgen/terrain/surface.h"

static sc_climbing *neighbour(const sc_window *window, int32_t dx, int32_t dz) {
    sc_chunk_pos own = window->own->pos;
    sc_climbing *found = window->find(window->context, (sc_chunk_pos){own.x + dx, own.z + dz});
    assert(!found || found->rung >= sc_steps[window->rung].needs);
    return found;
}

static void run_biomes(sc_workbench *bench, const sc_window *window) {
    sc_fill_biomes(bench->biomes, window->own->chunk);
}

static void run_noise(sc_workbench *bench, const sc_window *window) {
    sc_chunk *chunk = window->own->chunk;
    if (bench->generator->is_flat)
        sc_fill_flat(&bench->generator->layers, chunk);
    else
        sc_fill_noise(&bench->generator->settings, bench->cells, bench->aquifers, chunk,
                      bench->surveyor ? sc_beard_of(bench->surveyor, chunk->pos) : NULL);
    sc_heightmap_compute(chunk, SC_WORLD_SURFACE_WG);
    sc_heightmap_compute(chunk, SC_OCEAN_FLOOR_WG);
}

static void run_surface(sc_workbench *bench, const sc_window *window) {
    const sc_chunk *around[9];
    for (int i = 0; i < 9; i++)
        around[i] = neighbour(window, i / 3 - 1, i % 3 - 1)->chunk;
    if (bench->surface)
        sc_build_surface(bench->surface, window->own->chunk, around);
}

static void run_carvers(sc_workbench *bench, const sc_window *window) {
    if (bench->carving)
        sc_carve(bench->carving, window->own->chunk);
}

static void fill_site(sc_site *site, const sc_window *window, int32_t radius) {
    site->centre = window->own->pos;
    memset((void *)site->chunks, 0, sizeof site->chunks);
    for (int32_t dx = -radius; dx <= radius; dx++) {
        for (int32_t dz = -radius; dz <= radius; dz++) {
            const sc_climbing *near = neighbour(window, dx, dz);
            site->chunks[SC_SITE_RADIUS + dx][SC_SITE_RADIUS + dz] = near ? near->chunk : NULL;
        }
    }
}

static void run_features(sc_workbench *bench, const sc_window *window) {
    bool is_patch = !window->settled;
    fill_site(&bench->draft->site, window, is_patch ? 1 : SC_SITE_RADIUS);
    if (is_patch)
        window->own->patch = g_new(sc_edits, SC_PATCH_PARTS);
    sc_draft_open(bench->draft, is_patch ? SC_DRAFT_PATCH : SC_DRAFT_DIRECT);
    sc_decorate(bench->generator, bench->draft, bench->surveyor, window->settled);
    sc_draft_close(bench->draft, window->own->patch);
}

// A chunk takes its own patch, then its neighbours' with dx fastest: (-1, -1), (0, -1), (1, -1),
// (-1, 0) and so on. Each was made from bare terrain, so the result is a function of position.
static void run_merge(sc_workbench *bench, const sc_window *window) {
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
    return near == window->own || near->rung >= SC_RUNG_LIT ? near->chunk : NULL;
}

static void run_light(sc_workbench *bench, const sc_window *window) {
    sc_lighter *lighter = &bench->lighter;
    lighter->context = (void *)window;
    sc_light_chunk(lighter, window->own->chunk);
    for (size_t i = 0; i < lighter->changed.count; i++)
        lighter->changed.items[i]->relit.first = lighter->changed.items[i]->relit.end = 0;
    lighter->changed.count = 0;
    window->own->own_light = sc_light_sections_of(window->own->chunk);
}

static void run_finish(sc_workbench *bench, const sc_window *window) {
    sc_climbing *own = window->own;
    for (int i = 0; i < 9; i++) {
        const sc_light_sections *near = &neighbour(window, i / 3 - 1, i % 3 - 1)->own_light;
        for (int32_t section = 0; section < own->chunk->section_count + 2; section++)
            own->kept_light.has[section] |= near->has[section];
    }
    if (window->goal < SC_STATUS_SPAWN || !bench->generator->faunas)
        return;
    fill_site(&bench->draft->site, window, 1);
    sc_populate(bench->generator, bench->draft);
}

const sc_step_info sc_steps[SC_RUNGS] = {
    [SC_RUNG_EMPTY] = {SC_STATUS_STRUCTURE_REFERENCES, SC_RUNG_EMPTY, NULL},
    [SC_RUNG_BIOMES] = {SC_STATUS_BIOMES, SC_RUNG_EMPTY, run_biomes},
    [SC_RUNG_NOISE] = {SC_STATUS_NOISE, SC_RUNG_EMPTY, run_noise},
    [SC_RUNG_SURFACE] = {SC_STATUS_SURFACE, SC_RUNG_BIOMES, run_surface},
    [SC_RUNG_CARVERS] = {SC_STATUS_CARVERS, SC_RUNG_EMPTY, run_carvers},
    [SC_RUNG_DECORATED] = {SC_STATUS_CARVERS, SC_RUNG_CARVERS, run_features},
    [SC_RUNG_MERGED] = {SC_STATUS_INITIALIZE_LIGHT, SC_RUNG_DECORATED, run_merge},
    [SC_RUNG_LIT] = {SC_STATUS_INITIALIZE_LIGHT, SC_RUNG_EMPTY, run_light},
    [SC_RUNG_FINISHED] = {SC_STATUS_FULL, SC_RUNG_LIT, run_finish},
};

void sc_run_step(sc_workbench *bench, const sc_window *window) {
    if (window->run)
        window->run(bench, window);
    else if (sc_steps[window->rung].run)
        sc_steps[window->rung].run(bench, window);
}

sc_rung sc_rung_for(sc_status status) {
    sc_rung rung = SC_RUNG_EMPTY;
    while (sc_steps[rung].status < status)
        rung++;
    return rung;
}

int32_t sc_ladder_radius(sc_rung target, sc_rung rung) {
    if (rung >= target)
        return rung == target ? 0 : -1;
    sc_rung needs = sc_steps[target].needs;
    int32_t own = sc_ladder_radius(target - 1, rung),
            through =
                needs != SC_RUNG_EMPTY && needs >= rung ? 1 + sc_ladder_radius(needs, rung) : 0;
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

sc_chunk sc_present_chunk(sc_workbench *bench, const sc_climbing *own, sc_status status) {
    sc_chunk shown = *own->chunk;
    shown.arena = (sc_arena){0};
    shown.status = status;
    if (bench->surveyor && status >= SC_STATUS_STRUCTURE_STARTS)
        sc_record_starts(bench->surveyor, &shown);
    if (bench->surveyor && status >= SC_STATUS_STRUCTURE_REFERENCES)
        sc_record_references(bench->surveyor, &shown);
    if (status >= SC_STATUS_LIGHT)
        sc_keep_light_in(&shown, &own->kept_light);
    shown.knows_entities = status >= SC_STATUS_FEATURES;
    if (status == SC_STATUS_FULL)
        promote(&shown);
    return shown;
}

sc_workbench *sc_workbench_create(const sc_generator *generator) {
    const sc_density_graph *graph = &generator->graph;
    sc_workbench *bench = g_new0(sc_workbench, 1);
    bench->generator = generator;
    bench->biomes = sc_biome_sampler_create(&generator->biomes, graph, generator->simd);
    bench->surveyor =
        generator->omits_structures ? NULL : sc_surveyor_create(generator->structures);
    bench->draft = sc_draft_create(&generator->world);
    bench->lighter = (sc_lighter){.find = find_lit, .has_sky = generator->type.has_sky_light};
    if (generator->is_flat)
        return bench;
    bench->cells = sc_cells_create(graph, generator->simd, generator->settings.shape);
    bench->estimates = sc_estimates_create(&generator->settings, graph, generator->simd);
    bench->aquifers =
        sc_aquifers_create(&generator->settings, bench->estimates, graph, generator->simd);
    bench->surface =
        sc_surface_column_create(&generator->surface, bench->estimates, generator->simd);
    bench->carving = sc_carving_create(&generator->carvers, generator->seed, bench->biomes,
                                       bench->aquifers, bench->surface);
    return bench;
}

void sc_workbench_free(sc_workbench *bench) {
    if (!bench->generator->is_flat) {
        sc_carving_free(bench->carving);
        sc_surface_column_free(bench->surface);
        sc_aquifers_free(bench->aquifers);
        sc_estimates_free(bench->estimates);
        sc_cells_free(bench->cells);
    }
    sc_lighter_clear(&bench->lighter);
    sc_draft_free(bench->draft);
    g_clear_pointer(&bench->surveyor, sc_surveyor_free);
    sc_biome_sampler_free(bench->biomes);
    g_free(bench);
}
