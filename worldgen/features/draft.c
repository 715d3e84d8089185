#include "worldgen/features/draft.h"

#include "sim/light/lighter.h"
#include "sim/world/heightmap.h"

// Shares a chunk's sections until they are written.
typedef struct sc_draft_chunk {
    sc_chunk chunk;
    sc_state *blocks; // room for every section
    int16_t heights[SC_HEIGHTMAP_KINDS][SC_COLUMNS];
} chunk_copy;

static int part_index(const sc_site *site, sc_pos pos) {
    return ((pos.z >> 4) - site->centre.z + 1) * 3 + (pos.x >> 4) - site->centre.x + 1;
}

static sc_chunk **chunk_slot(sc_site *site, int part) {
    return &site->chunks[SC_SITE_RADIUS - 1 + part % 3][SC_SITE_RADIUS - 1 + part / 3];
}

static void mark(sc_site *site, sc_pos pos) {
    SC_PUSH(((sc_draft *)site)->parts[part_index(site, pos)].marks, pos);
}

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

static void leave_mark(sc_site *site, sc_pos pos, sc_block block) {
    if (block == SC_BLOCK_BROWN_MUSHROOM || block == SC_BLOCK_RED_MUSHROOM)
        sc_site_mark(site, pos);
    else if (block == SC_BLOCK_SOUL_SAND || block == SC_BLOCK_MAGMA_BLOCK)
        sc_site_mark(site, sc_above(pos));
}

static void set(sc_site *site, sc_pos pos, sc_state state, unsigned flags) {
    sc_draft *draft = (sc_draft *)site;
    int part = part_index(site, pos);
    sc_chunk *chunk = *chunk_slot(site, part);
    int32_t section = (pos.y - site->min_y) >> 4;
    sc_state *blocks = draft->mode == SC_DRAFT_PATCH ? own_section(&draft->copies[part], section)
                                                     : sc_section_expand(&chunk->sections[section]);
    sc_state *cell = &blocks[sc_block_index(pos.x, pos.y, pos.z)], old = *cell;
    *cell = state;
    if (draft->mode != SC_DRAFT_DIRECT)
        SC_PUSH(draft->parts[part].blocks,
                (sc_block_edit){(int16_t)pos.y, (uint8_t)sc_column_index(pos.x, pos.z), state});
    if (draft->watcher)
        SC_PUSH(draft->run.writes, (sc_watched_write){pos, old, state});
    if (sc_state_has(state, SC_HAS_BLOCK_ENTITY) && sc_state_block[old] != sc_state_block[state])
        sc_site_new_block_entity(site, pos, state);
    if (!(flags & SC_KEEP_HEIGHTS) && sc_heightmaps_tell_apart(old, state))
        sc_heightmaps_update_live(chunk, pos);
    if (!(flags & SC_KEEP_SHAPES))
        leave_mark(site, pos, sc_state_block[state]);
}

static sc_state *expose(sc_site *site, sc_pos pos, sc_block_edits **log) {
    sc_draft *draft = (sc_draft *)site;
    int part = part_index(site, pos);
    int32_t section = (pos.y - site->min_y) >> 4;
    *log = draft->mode != SC_DRAFT_DIRECT ? &draft->parts[part].blocks : NULL;
    return draft->mode == SC_DRAFT_PATCH
               ? own_section(&draft->copies[part], section)
               : sc_section_expand(&(*chunk_slot(site, part))->sections[section]);
}

static void destroy(sc_site *site, sc_pos pos) {
    set(site, pos, sc_fluid_block(sc_state_fluid[sc_site_get(site, pos)]), 0);
}

void sc_draft_end_run(sc_draft *draft) {
    if (draft->watcher && draft->run.name)
        draft->watcher->ran(draft->watcher->context, &draft->run);
    draft->run.name = NULL;
    draft->run.writes.count = 0;
}

static void begin(sc_site *site, const char *name) {
    sc_draft *draft = (sc_draft *)site;
    sc_draft_end_run(draft);
    draft->run.name = name;
    draft->run.index = -1;
    draft->run.seed = draft->run.draws = 0;
}

static sc_state view_get(sc_view *view, sc_pos pos) {
    return sc_site_get((sc_site *)view, pos);
}

static void view_schedule(sc_view *view, sc_tick_kind kind, sc_pos pos, uint16_t type,
                          int32_t delay_ticks) {
    static const char *const fluids[] = {"flowing_water", "water", "flowing_lava", "lava"};
    sc_draft *draft = (sc_draft *)view;
    if (sc_site_can_write(&draft->site, pos))
        SC_PUSH(draft->parts[part_index(&draft->site, pos)].ticks[kind],
                (sc_saved_tick){pos, kind == SC_FLUID_TICKS ? fluids[type] : sc_blocks[type].name,
                                0, 0});
}

// A chunk that is not lit yet reads as open to the sky.
static int view_brightness(sc_view *view, sc_pos pos) {
    return view->dimension.has_sky_light ? SC_FULL_LIGHT : 0;
}

// These lack rules for a live level, but in the game too no neighbour changes their states.
static void view_unsupported(sc_view *view, sc_pos pos, const char *what) {
    static const char *const shapeless[] = {
        "jigsaw",       "structure_block",         "trial_spawner",  "vault", "end_gateway",
        "sculk_sensor", "calibrated_sculk_sensor", "sculk_shrieker", NULL};
    if (!g_strv_contains(shapeless, what))
        sc_note_unshaped(&((sc_draft *)view)->unshaped, what);
}

sc_draft *sc_draft_create(const sc_site_world *world) {
    static const sc_site_writer writer = {set, destroy, mark, begin, expose};
    sc_draft *draft = g_new0(sc_draft, 1);
    draft->site = (sc_site){.view = {.get = view_get,
                                     .schedule = view_schedule,
                                     .has_tick = sc_resting_has_tick,
                                     .strong_signal = sc_resting_signal,
                                     .moving_support = sc_resting_support,
                                     .brightness = view_brightness,
                                     .unsupported = view_unsupported,
                                     .random = &draft->random,
                                     .tags = &world->tags,
                                     .dimension = world->dimension},
                            .world = world,
                            .writer = &writer,
                            .min_y = world->dimension.min_y,
                            .end_y = world->dimension.min_y + world->dimension.height};
    return draft;
}

void sc_draft_free(sc_draft *draft) {
    for (int part = 0; draft->copies && part < SC_PATCH_PARTS; part++) {
        g_free(draft->copies[part].blocks);
        g_free(draft->copies[part].chunk.sections);
    }
    g_free(draft->copies);
    g_free(draft->run.writes.items);
    g_free(draft->site.block_entities.items);
    g_free(draft->site.entities.items);
    g_free(draft);
}

static sc_chunk *copy_chunk(chunk_copy *copy, const sc_chunk *original) {
    size_t count = (size_t)original->section_count;
    if (!copy->blocks) {
        copy->blocks = g_new(sc_state, count * SC_SECTION_BLOCKS);
        copy->chunk.sections = g_new(sc_section, count);
    }
    copy->chunk = (sc_chunk){
        .pos = original->pos,
        .min_y = original->min_y,
        .section_count = original->section_count,
        .sections = memcpy(copy->chunk.sections, original->sections, count * sizeof(sc_section)),
        .biome_names = original->biome_names};
    for (int kind = 0; kind < SC_HEIGHTMAP_KINDS; kind++)
        copy->chunk.heightmaps[kind] =
            memcpy(copy->heights[kind], original->heightmaps[kind], sizeof copy->heights[kind]);
    return &copy->chunk;
}

static int32_t highest_ground(sc_site *site) {
    int16_t highest = (int16_t)site->min_y;
    for (int part = 0; part < SC_PATCH_PARTS; part++) {
        const int16_t *heights = (*chunk_slot(site, part))->heightmaps[SC_OCEAN_FLOOR_WG];
        for (int column = 0; column < SC_COLUMNS; column++)
            highest = MAX(highest, heights[column]);
    }
    return highest;
}

void sc_draft_open(sc_draft *draft, sc_draft_mode mode) {
    sc_site *site = &draft->site;
    draft->mode = mode;
    site->is_exposed = !draft->watcher;
    draft->random =
        sc_random_at(&site->world->site_randoms, site->centre.x * 16, 0, site->centre.z * 16);
    draft->run.chunk = site->centre;
    site->highest_ground = highest_ground(site);
    if (mode != SC_DRAFT_PATCH) {
        // A neighbour's ores may have left them stale.
        sc_heightmaps_compute_live(*chunk_slot(site, SC_OWN_PART));
        return;
    }
    if (!draft->copies)
        draft->copies = g_new0(chunk_copy, SC_PATCH_PARTS);
    for (int part = 0; part < SC_PATCH_PARTS; part++)
        *chunk_slot(site, part) = copy_chunk(&draft->copies[part], *chunk_slot(site, part));
}

static void hand_over_tags(sc_draft *draft) {
    sc_site *site = &draft->site;
    for (size_t i = 0; i < site->block_entities.count; i++) {
        sc_site_tag made = site->block_entities.items[i];
        sc_edits *part = &draft->parts[part_index(site, made.pos)];
        SC_PUSH(part->block_entities, sc_nbt_copy(&part->arena, made.tag));
    }
    for (size_t i = 0; i < site->entities.count; i++) {
        sc_site_tag made = site->entities.items[i];
        if (!sc_site_can_write(site, made.pos))
            continue;
        sc_edits *part = &draft->parts[part_index(site, made.pos)];
        SC_PUSH(part->entities, sc_nbt_copy(&part->arena, made.tag));
    }
    site->block_entities.count = site->entities.count = 0;
    sc_arena_free(&site->arena);
}

void sc_draft_close(sc_draft *draft, sc_edits *patch) {
    sc_draft_end_run(draft);
    hand_over_tags(draft);
    if (draft->watcher && draft->watcher->closed)
        draft->watcher->closed(draft->watcher->context, draft->site.centre, draft->parts);
    for (int part = 0; part < SC_PATCH_PARTS; part++) {
        if (patch)
            patch[part] = draft->parts[part];
        else
            sc_edits_apply(&draft->parts[part], *chunk_slot(&draft->site, part));
        draft->parts[part] = (sc_edits){0};
    }
}
