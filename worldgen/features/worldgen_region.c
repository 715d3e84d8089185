// The hooks of a WorldGenRegion. In every mode a block is readable as soon as it is written. Ticks,
// post-processing marks, block entities and entities are collected, and handed on at the close.
#include "worldgen/features/worldgen_region.h"

#include "sim/data/game/tick_changes.h"
#include "sim/light/light_engine.h"
#include "sim/world/heightmap.h"

// A copy-on-write copy of a chunk: it shares each section's blocks with the original until that
// section is written.
typedef struct sc_worldgen_region_chunk {
    sc_chunk chunk;
    sc_state *blocks; // room for every section
    int16_t heights[SC_HEIGHTMAP_KINDS][SC_COLUMNS];
} chunk_copy;

static int part_index(const sc_worldgen_level *level, sc_pos pos) {
    return ((pos.z >> 4) - level->centre.z + 1) * 3 + (pos.x >> 4) - level->centre.x + 1;
}

static sc_chunk **chunk_slot(sc_worldgen_level *level, int part) {
    return &level->chunks[SC_WORLDGEN_RADIUS - 1 + part % 3][SC_WORLDGEN_RADIUS - 1 + part / 3];
}

static void mark(sc_worldgen_level *level, sc_pos pos) {
    SC_PUSH(((sc_worldgen_region *)level)->parts[part_index(level, pos)].marks, pos);
}

// Returns the copy's own blocks for a section, copying them at the first call.
static sc_state *own_section(chunk_copy *copy, int32_t index) {
    sc_section *section = &copy->chunk.sections[index];
    sc_state *own = copy->blocks + (ptrdiff_t)index * SC_SECTION_BLOCKS;
    if (section->blocks == own)
        return own;
    if (section->blocks)
        memcpy(own, section->blocks, SC_SECTION_BLOCKS * sizeof *own);
    else
        for (int32_t i = 0, uniform = section->uniform; i < SC_SECTION_BLOCKS; i++)
            own[i] = (sc_state)uniform;
    return section->blocks = own;
}

// Some blocks ask for post-processing whenever generation sets them: a mushroom so that it checks
// whether it survives, and soul sand and magma so that a bubble column can form above.
static void mark_if_block_asks(sc_worldgen_level *level, sc_pos pos, sc_block block) {
    if (block == SC_BLOCK_BROWN_MUSHROOM || block == SC_BLOCK_RED_MUSHROOM)
        sc_worldgen_mark_for_post_processing(level, pos);
    if (block != SC_BLOCK_SOUL_SAND && block != SC_BLOCK_MAGMA_BLOCK)
        return;
    if (sc_game_has(level->view.tags->game, SC_WATER_STARTS_BUBBLES))
        sc_worldgen_mark_for_post_processing(level, sc_above(pos));
    else if (block == SC_BLOCK_MAGMA_BLOCK)
        sc_worldgen_mark_for_post_processing(level, pos);
}

static void set(sc_worldgen_level *level, sc_pos pos, sc_state state, unsigned flags) {
    sc_worldgen_region *region = (sc_worldgen_region *)level;
    int part = part_index(level, pos);
    sc_chunk *chunk = *chunk_slot(level, part);
    int32_t section = (pos.y - level->min_y) >> 4;
    sc_state *blocks = region->mode == SC_WRITE_PATCH
                           ? own_section(&region->copies[part], section)
                           : sc_section_expand(&chunk->sections[section]);
    sc_state *cell = &blocks[sc_block_index(pos.x, pos.y, pos.z)], old = *cell;
    *cell = state;
    if (region->mode != SC_WRITE_DIRECT)
        SC_PUSH(region->parts[part].blocks,
                (sc_block_edit){(int16_t)pos.y, (uint8_t)sc_column_index(pos.x, pos.z), state});
    if (!level->allows_direct_writes)
        SC_PUSH(region->run.writes, (sc_watched_write){pos, old, state});
    if (sc_has_block_entity(&level->view, state) && sc_state_block[old] != sc_state_block[state])
        sc_worldgen_new_block_entity(level, pos, state);
    if (!(flags & SC_KEEP_HEIGHTS) && sc_heightmaps_distinguish(chunk, old, state))
        sc_heightmaps_update_live(chunk, pos);
    if (!(flags & SC_UPDATE_KNOWN_SHAPE))
        mark_if_block_asks(level, pos, sc_state_block[state]);
}

static sc_state *section_to_edit(sc_worldgen_level *level, sc_pos pos, sc_block_edits **log) {
    sc_worldgen_region *region = (sc_worldgen_region *)level;
    int part = part_index(level, pos);
    int32_t section = (pos.y - level->min_y) >> 4;
    *log = region->mode != SC_WRITE_DIRECT ? &region->parts[part].blocks : NULL;
    return region->mode == SC_WRITE_PATCH
               ? own_section(&region->copies[part], section)
               : sc_section_expand(&(*chunk_slot(level, part))->sections[section]);
}

static void destroy(sc_worldgen_level *level, sc_pos pos) {
    set(level, pos, sc_fluid_block(sc_state_fluid[sc_worldgen_get_block(level, pos)]), 0);
}

void sc_worldgen_region_end_run(sc_worldgen_region *region) {
    if (region->watcher && region->run.name)
        region->watcher->ran(region->watcher->context, &region->run);
    region->run.name = NULL;
    region->run.writes.count = 0;
}

static void begin(sc_worldgen_level *level, const char *name, int64_t seed) {
    sc_worldgen_region *region = (sc_worldgen_region *)level;
    sc_worldgen_region_end_run(region);
    region->run.name = name;
    region->run.index = -1;
    region->run.placed = NULL;
    region->run.draws_gaussians = false;
    region->run.seed = seed;
    region->run.draws = 0;
}

static sc_state view_get(sc_view *view, sc_pos pos) {
    return sc_worldgen_get_block((sc_worldgen_level *)view, pos);
}

static void view_schedule(sc_view *view, sc_tick_kind kind, sc_pos pos, uint16_t type,
                          int32_t delay_ticks) {
    static const char *const fluids[] = {"flowing_water", "water", "flowing_lava", "lava"};
    sc_worldgen_region *region = (sc_worldgen_region *)view;
    if (sc_worldgen_can_write(&region->level, pos))
        SC_PUSH(region->parts[part_index(&region->level, pos)].ticks[kind],
                (sc_saved_tick){pos, kind == SC_FLUID_TICKS ? fluids[type] : sc_blocks[type].name,
                                0, 0});
}

// A chunk that is not lit yet reads as open to the sky.
static int view_brightness(sc_view *view, sc_pos pos) {
    const sc_worldgen_region *region = (sc_worldgen_region *)view;
    if (region->level.reader && region->level.reader->light)
        region->level.reader->light(region->level.reader->context, pos);
    return view->dimension.has_sky_light && !region->is_dark ? SC_FULL_LIGHT : 0;
}

// Records a block that has no shape rule. The blocks listed here are exempt: they are unsupported
// in a running level, but in the game no shape update changes their states either.
static void view_unsupported(sc_view *view, sc_pos pos, const char *what) {
    static const char *const exempt[] = {
        "jigsaw",       "structure_block",         "trial_spawner",  "vault", "end_gateway",
        "sculk_sensor", "calibrated_sculk_sensor", "sculk_shrieker", NULL};
    if (!g_strv_contains(exempt, what))
        sc_note_missing_shape_rule(&((sc_worldgen_region *)view)->missing_shape_rule, what);
}

sc_worldgen_region *sc_worldgen_region_create(const sc_worldgen_dimension *world) {
    static const sc_worldgen_writer writer = {set, destroy, mark, begin, section_to_edit, NULL};
    sc_worldgen_region *region = g_new0(sc_worldgen_region, 1);
    region->level = (sc_worldgen_level){.view = {.get = view_get,
                                                 .schedule = view_schedule,
                                                 .has_tick = sc_static_view_has_tick,
                                                 .strong_signal = sc_static_view_signal,
                                                 .moving_support = sc_static_view_support,
                                                 .brightness = view_brightness,
                                                 .unsupported = view_unsupported,
                                                 .random = &region->random,
                                                 .tags = &world->tags,
                                                 .dimension = world->dimension},
                                        .world = world,
                                        .writer = &writer,
                                        .min_y = world->dimension.min_y,
                                        .end_y = world->dimension.min_y + world->dimension.height};
    return region;
}

void sc_worldgen_region_free(sc_worldgen_region *region) {
    for (int part = 0; region->copies && part < SC_PATCH_PARTS; part++) {
        g_free(region->copies[part].blocks);
        g_free(region->copies[part].chunk.sections);
    }
    g_free(region->copies);
    SC_LIST_FREE(region->run.writes);
    sc_arena_free(&region->level.arena);
    g_free(region);
}

static sc_chunk *copy_chunk(chunk_copy *copy, const sc_chunk *original) {
    size_t count = (size_t)original->section_count;
    if (!copy->blocks) {
        copy->blocks = g_new(sc_state, count * SC_SECTION_BLOCKS);
        copy->chunk.sections = g_new(sc_section, count);
    }
    copy->chunk = (sc_chunk){
        .pos = original->pos,
        .data_version = original->data_version,
        .min_y = original->min_y,
        .section_count = original->section_count,
        .sections = memcpy(copy->chunk.sections, original->sections, count * sizeof(sc_section)),
        .state_heightmaps = sc_state_heightmaps(original),
        .biome_names = original->biome_names};
    for (int kind = 0; kind < SC_HEIGHTMAP_KINDS; kind++)
        copy->chunk.heightmaps[kind] =
            memcpy(copy->heights[kind], original->heightmaps[kind], sizeof copy->heights[kind]);
    return &copy->chunk;
}

static int32_t highest_ground(sc_worldgen_level *level) {
    int16_t highest = (int16_t)level->min_y;
    for (int part = 0; part < SC_PATCH_PARTS; part++) {
        const int16_t *heights = (*chunk_slot(level, part))->heightmaps[SC_OCEAN_FLOOR_WG];
        for (int column = 0; column < SC_COLUMNS; column++)
            highest = MAX(highest, heights[column]);
    }
    return highest;
}

void sc_worldgen_region_open(sc_worldgen_region *region, sc_worldgen_region_mode mode) {
    sc_worldgen_level *level = &region->level;
    region->mode = mode;
    level->allows_direct_writes = !region->watcher || region->watcher->ignores_writes;
    region->run.parts = region->parts;
    region->random =
        sc_random_at(&level->world->region_randoms, level->centre.x * 16, 0, level->centre.z * 16);
    region->run.chunk = level->centre;
    level->highest_ground = highest_ground(level);
    if (mode != SC_WRITE_PATCH) {
        // Ores skip the heightmaps, so those of a neighbour may have left them stale.
        sc_heightmaps_compute_live(*chunk_slot(level, SC_OWN_PART));
        return;
    }
    if (!region->copies)
        region->copies = g_new0(chunk_copy, SC_PATCH_PARTS);
    for (int part = 0; part < SC_PATCH_PARTS; part++)
        *chunk_slot(level, part) = copy_chunk(&region->copies[part], *chunk_slot(level, part));
}

// Copies the level's block entities and entities into the parts, and empties the level's arena for
// the next chunk. An entity outside the writable chunks is dropped.
static void move_tags_to_parts(sc_worldgen_region *region) {
    sc_worldgen_level *level = &region->level;
    for (size_t i = 0; i < level->block_entities.count; i++) {
        sc_worldgen_tag made = level->block_entities.items[i];
        sc_edits *part = &region->parts[part_index(level, made.pos)];
        SC_PUSH(part->block_entities, sc_nbt_copy(&part->arena, made.tag));
    }
    for (size_t i = 0; i < level->entities.count; i++) {
        sc_worldgen_tag made = level->entities.items[i];
        if (!sc_worldgen_can_write(level, made.pos))
            continue;
        sc_edits *part = &region->parts[part_index(level, made.pos)];
        SC_PUSH(part->entities, sc_nbt_copy(&part->arena, made.tag));
    }
    for (size_t i = 0; i < level->settled_pieces.count; i++) {
        sc_worldgen_tag made = level->settled_pieces.items[i];
        sc_edits *part = &region->parts[part_index(level, made.pos)];
        SC_PUSH(part->settled_pieces, sc_nbt_copy(&part->arena, made.tag));
    }
    SC_LIST_FREE(level->settled_pieces);
    SC_LIST_FREE(level->block_entities);
    SC_LIST_FREE(level->entities);
    sc_arena_free(&level->arena);
}

void sc_worldgen_region_close(sc_worldgen_region *region, sc_edits *patch) {
    sc_worldgen_region_end_run(region);
    move_tags_to_parts(region);
    if (region->watcher && region->watcher->closed)
        region->watcher->closed(region->watcher->context, region->level.centre, region->parts);
    for (int part = 0; part < SC_PATCH_PARTS; part++) {
        if (patch)
            patch[part] = region->parts[part];
        else
            sc_edits_apply(&region->parts[part], *chunk_slot(&region->level, part));
        region->parts[part] = (sc_edits){0};
    }
}
