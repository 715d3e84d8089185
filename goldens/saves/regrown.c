#include "goldens/saves/regrown.h"

#include "goldens/saves/readonly_view.h"
#include "sim/base/workers.h"
#include "sim/world/heightmap.h"
#include "worldgen/ladder/decorate.h"

enum { OUTCOME_SLOTS = 2, ORE_STEP = 6 };

typedef struct {
    sc_chunk *chunk;
    int16_t heights[SC_HEIGHTMAP_KINDS][SC_COLUMNS];
    sc_author *authors; // NULL unless it holds outcomes
} scratch;

struct sc_grower {
    sc_worldgen_region *region;
    sc_structure_finder *structure_finder;
    sc_feature_watcher watcher;
    scratch level[SC_NEAR], outcomes[OUTCOME_SLOTS];
    const sc_nursery *nursery;
    sc_decoration *making;
    bool lacks_surface; // the chunk has yet to make its WORLD_SURFACE_WG again
    int (*usual_brightness)(sc_view *view, sc_pos pos);
    uint64_t squares[SC_HASHED_SQUARES][SC_HASHED_SQUARES];
};

static void remake_heightmap(scratch *chunk, sc_heightmap_kind kind, sc_heightmap_kind from) {
    memcpy(chunk->heights[kind], chunk->heights[from], sizeof chunk->heights[kind]);
}

// A feature that drew at most once did not get past its rarity filter.
static void follow_surface(sc_grower *self, const sc_feature_run *run) {
    if (run->draws > 1 && g_ptr_array_find(self->nursery->surface_readers, run->name, NULL))
        self->lacks_surface = false;
    else
        remake_heightmap(&self->level[SC_NEAR_SELF], SC_WORLD_SURFACE_WG, SC_WORLD_SURFACE);
}

void sc_decoration_log(sc_decoration *made, const sc_feature_run *run, int32_t min_y,
                       uint64_t (*squares)[SC_HASHED_SQUARES]) {
    uint64_t of_all = 0;
    for (size_t i = 0; i < run->writes.count; i++) {
        sc_watched_write write = run->writes.items[i];
        uint32_t x = (uint32_t)(write.pos.x - (run->chunk.x - 1) * 16),
                 z = (uint32_t)(write.pos.z - (run->chunk.z - 1) * 16),
                 at = (uint32_t)(write.pos.y - min_y) << 8 | (z & 15) << 4 | (x & 15);
        uint64_t hash = sc_mix_stafford13((uint64_t)at << 16 | write.state);
        SC_PUSH(made->parts[x / 16 * 3 + z / 16].writes,
                (sc_logged_write){at, write.state, (uint16_t)made->features.count});
        if (squares)
            squares[x / 8][z / 8] += hash;
        of_all += hash;
    }
    // Veins overlap in any order, and are no less where they should be for that.
    uint64_t course = run->step == ORE_STEP && run->index >= 0 ? (uint64_t)run->draws : of_all;
    SC_PUSH(made->features, (sc_logged_feature){run->name, run->draws, course, run->index < 0});
}

static void log_feature(void *context, const sc_feature_run *run) {
    sc_grower *self = context;
    sc_decoration_log(self->making, run, self->region->level.min_y, self->squares);
    if (self->lacks_surface)
        follow_surface(self, run);
}

static sc_grower *create_grower(const sc_nursery *nursery, sc_set_order set_order) {
    const sc_generator *generator = nursery->tract->generator;
    sc_grower *self = g_new0(sc_grower, 1);
    sc_dimension_type type = generator->type;
    self->region = sc_worldgen_region_create(&generator->world);
    self->nursery = nursery;
    self->usual_brightness = self->region->level.view.brightness;
    self->region->level.set_order = set_order;
    self->region->watcher = &self->watcher;
    self->watcher = (sc_feature_watcher){.ran = log_feature, .context = self};
    self->structure_finder =
        generator->omits_structures ? NULL : sc_structure_finder_create(generator->structures);
    for (int i = 0; i < SC_NEAR; i++)
        self->level[i].chunk = sc_chunk_create((sc_chunk_pos){0, 0}, type.min_y, type.height);
    for (int i = 0; i < OUTCOME_SLOTS; i++) {
        self->outcomes[i].chunk = sc_chunk_create((sc_chunk_pos){0, 0}, type.min_y, type.height);
        self->outcomes[i].authors = g_new0(sc_author, (size_t)type.height * SC_COLUMNS);
    }
    return self;
}

static void free_grower(sc_grower *self) {
    for (int i = 0; i < SC_NEAR; i++)
        sc_chunk_free(self->level[i].chunk);
    for (int i = 0; i < OUTCOME_SLOTS; i++) {
        sc_chunk_free(self->outcomes[i].chunk);
        g_free(self->outcomes[i].authors);
    }
    g_clear_pointer(&self->structure_finder, sc_structure_finder_free);
    sc_worldgen_region_free(self->region);
    g_free(self);
}

static GPtrArray *list_surface_readers(const sc_generator *generator) {
    GPtrArray *ids = g_ptr_array_new();
    for (size_t i = 0; i < generator->plan.count; i++) {
        const char *id = generator->plan.items[i].placed->id;
        sc_doc doc;
        if (!id ||
            !sc_packs_read(generator->packs, "worldgen/placed_feature", id, &doc, &(sc_error){0}))
            continue;
        const cJSON *modifiers = sc_json_get(doc.root, "placement"), *modifier;
        cJSON_ArrayForEach (modifier, modifiers)
            if (g_strcmp0(cJSON_GetStringValue(sc_json_get(modifier, "heightmap")),
                          sc_heightmap_names[SC_WORLD_SURFACE_WG]) == 0)
                g_ptr_array_add(ids, (void *)id);
    }
    return ids;
}

sc_nursery *sc_nursery_create(const sc_tract *tract, sc_set_order set_order) {
    sc_nursery *nursery = g_new(sc_nursery, 1);
    *nursery = (sc_nursery){tract, g_new(sc_grower *, tract->threads),
                            list_surface_readers(tract->generator), false};
    for (int32_t i = 0; i < tract->threads; i++)
        nursery->growers[i] = create_grower(nursery, set_order);
    return nursery;
}

void sc_nursery_free(sc_nursery *nursery) {
    for (int32_t i = 0; i < nursery->tract->threads; i++)
        free_grower(nursery->growers[i]);
    g_free((void *)nursery->growers);
    g_ptr_array_unref(nursery->surface_readers);
    g_free(nursery);
}

void sc_decoration_free(sc_decoration *decoration) {
    if (!decoration)
        return;
    for (int near = 0; near < SC_NEAR; near++) {
        g_free(decoration->parts[near].writes.items);
        g_free(decoration->parts[near].marks.items);
    }
    g_free(decoration->features.items);
    sc_settled_free(decoration->settled);
    g_free(decoration);
}

// A patch order takes a chunk's own writes, then its neighbours' with x fastest.
static int32_t rank_near(const sc_regrown *run, int cell, int near) {
    if (run->nursery->is_patch)
        return near == SC_NEAR_SELF ? 0 : 1 + near % 3 * 3 + near / 3;
    return run->turns[sc_cell_near(run->tract, cell, near)];
}

int sc_list_writers(const sc_regrown *run, int cell, int32_t end, int writers[SC_NEAR]) {
    int count = 0;
    for (int near = 0; near < SC_NEAR; near++) {
        int32_t rank = rank_near(run, cell, near);
        if (rank >= end || !run->tract->lots[sc_cell_near(run->tract, cell, near)].is_decorated)
            continue;
        int place = count++;
        for (; place > 0 && rank_near(run, cell, writers[place - 1]) > rank; place--)
            writers[place] = writers[place - 1];
        writers[place] = near;
    }
    return count;
}

static void copy_terrain(scratch *into, const sc_chunk *terrain) {
    sc_chunk *chunk = into->chunk;
    chunk->pos = terrain->pos;
    chunk->biome_names = terrain->biome_names;
    chunk->block_entities = chunk->entities = NULL;
    chunk->marks.count = chunk->ticks[0].count = chunk->ticks[1].count = 0;
    sc_arena_free(&chunk->arena);
    for (int32_t i = 0; i < chunk->section_count; i++) {
        sc_state *room = chunk->sections[i].blocks;
        if (room && into->authors)
            memset(into->authors + (ptrdiff_t)i * SC_SECTION_BLOCKS, 0,
                   SC_SECTION_BLOCKS * sizeof(sc_author));
        chunk->sections[i] = terrain->sections[i];
        if (!terrain->sections[i].blocks)
            g_free(room);
        else
            chunk->sections[i].blocks =
                memcpy(room ? room : g_new(sc_state, SC_SECTION_BLOCKS),
                       terrain->sections[i].blocks, SC_SECTION_BLOCKS * sizeof(sc_state));
    }
    for (int kind = 0; kind < SC_HEIGHTMAP_KINDS && !into->authors; kind++)
        chunk->heightmaps[kind] =
            memcpy(into->heights[kind], terrain->heightmaps[kind], sizeof into->heights[kind]);
}

static sc_state write_block(sc_chunk *chunk, sc_logged_write write) {
    sc_section *section = &chunk->sections[write.at >> 12];
    sc_state *blocks = section->blocks ? section->blocks : sc_section_expand(section),
             old = blocks[write.at & 4095];
    blocks[write.at & 4095] = write.state;
    return old;
}

static void write_site(scratch *into, const sc_logged_write *writes, size_t count) {
    const int16_t *floors = into->heights[SC_OCEAN_FLOOR],
                  *grounds = into->heights[SC_MOTION_BLOCKING_NO_LEAVES];
    sc_chunk *chunk = into->chunk;
    for (size_t i = 0; i < count; i++) {
        sc_logged_write write = writes[i];
        sc_state old = write_block(chunk, write);
        int32_t above = chunk->min_y + (int32_t)(write.at >> 8) + 1;
        if (above >= MIN(floors[write.at & 255], grounds[write.at & 255]) &&
            sc_heightmaps_tell_apart(old, write.state))
            sc_heightmaps_update_live(chunk, sc_pos_in(chunk, write.at));
    }
}

static void write_outcome(scratch *into, const sc_logged_write *writes, size_t count, int writer) {
    for (size_t i = 0; i < count; i++) {
        write_block(into->chunk, writes[i]);
        into->authors[writes[i].at] = (sc_author){(uint16_t)(writer + 1), writes[i].feature};
    }
}

// The cell as it was before a turn. An outcome keeps authors, and a site keeps heightmaps.
static sc_chunk *put_together(const sc_regrown *run, int cell, int32_t end, scratch *into) {
    int writers[SC_NEAR], count = sc_list_writers(run, cell, end, writers);
    sc_chunk *chunk = into->chunk;
    copy_terrain(into, run->tract->lots[cell].terrain);
    for (int i = 0; i < count; i++) {
        const sc_decoration *made = sc_decoration_near(run, cell, writers[i]);
        const sc_decoration_part *part = &made->parts[SC_NEAR - 1 - writers[i]];
        if (into->authors)
            write_outcome(into, part->writes.items, part->writes.count, writers[i]);
        else
            write_site(into, part->writes.items, part->writes.count);
    }
    return chunk;
}

static bool comes_before(const sc_regrown *run, int other, int cell) {
    return !run->nursery->is_patch && run->tract->lots[other].is_decorated &&
           run->turns[other] < run->turns[cell];
}

uint64_t sc_surroundings(const sc_regrown *run, int cell) {
    uint64_t hash = run->accidents[cell];
    for (int far = 0; far < SC_FAR; far++) {
        int other = sc_cell_far(run->tract, cell, far);
        if (comes_before(run, other, cell) && run->made[other])
            hash += run->made[other]->felt[SC_FAR - 1 - far] * (uint64_t)(2 * far + 1);
    }
    return hash;
}

static void hash_writes(sc_decoration *made, const sc_grower *grower) {
    for (int x = 0; x < SC_HASHED_SQUARES; x++)
        for (int z = 0; z < SC_HASHED_SQUARES; z++) {
            uint64_t hash = grower->squares[x][z] * (uint64_t)(2 * (x * SC_HASHED_SQUARES + z) + 1);
            made->parts[x / 2 * 3 + z / 2].hash += hash;
            for (int i = 0; i < 4; i++)
                made->felt[((x + 1) / 2 + i / 2) * 5 + (z + 1) / 2 + i % 2] += hash;
        }
}

// What earlier turns did to the pieces of structures that reach the cell.
static sc_settled *inherit_pieces(const sc_regrown *run, int cell) {
    sc_settled *settled = sc_settled_create();
    for (int32_t after = -1;;) {
        int next = cell;
        for (int far = 0; far < SC_FAR; far++) {
            int other = sc_cell_far(run->tract, cell, far);
            if (comes_before(run, other, next) && run->turns[other] > after)
                next = other;
        }
        if (next == cell)
            return settled;
        sc_settled_copy(settled, run->made[next]->settled, sc_cell_pos(run->tract, cell));
        after = run->turns[next];
    }
}

// The outer ring, which is only read and that very seldom, is bare terrain.
static void fill_site(const sc_regrown *run, int cell, sc_grower *grower) {
    const sc_tract *tract = run->tract;
    sc_worldgen_level *level = &grower->region->level;
    bool is_patch = run->nursery->is_patch;
    level->centre = sc_cell_pos(tract, cell);
    for (int far = 0; far < SC_FAR; far++) {
        sc_chunk *terrain = tract->lots[sc_cell_far(tract, cell, far)].terrain;
        level->chunks[far / 5][far % 5] =
            terrain && terrain->status == SC_STATUS_CARVERS && !is_patch ? terrain : NULL;
    }
    for (int near = 0; near < SC_NEAR; near++)
        level->chunks[near / 3 + 1][near % 3 + 1] =
            put_together(run, sc_cell_near(tract, cell, near), is_patch ? 0 : run->turns[cell],
                         &grower->level[near]);
}

static int darkness(sc_view *view, sc_pos pos) {
    return 0;
}

static void stage_accidents(sc_grower *grower, unsigned accidents) {
    for (int near = 0; near < SC_NEAR; near++)
        if (accidents & (near == SC_NEAR_SELF ? SC_WAS_UNLOADED : SC_NEIGHBOURS_WERE_UNLOADED)) {
            remake_heightmap(&grower->level[near], SC_OCEAN_FLOOR_WG, SC_OCEAN_FLOOR);
            remake_heightmap(&grower->level[near], SC_WORLD_SURFACE_WG, SC_WORLD_SURFACE);
        }
    grower->lacks_surface = accidents & SC_WAS_UNLOADED;
    grower->region->level.view.brightness =
        accidents & SC_IS_DARK ? darkness : grower->usual_brightness;
}

sc_decoration *sc_decorate_cell(const sc_regrown *run, int cell, sc_grower *grower) {
    sc_decoration *made = grower->making = g_new0(sc_decoration, 1);
    made->made_from = sc_surroundings(run, cell);
    made->settled = run->nursery->is_patch ? NULL : inherit_pieces(run, cell);
    memset(grower->squares, 0, sizeof grower->squares);
    fill_site(run, cell, grower);
    stage_accidents(grower, run->accidents[cell]);
    sc_worldgen_region_open(grower->region, SC_WRITE_DIRECT);
    sc_decorate(run->tract->generator, grower->region, grower->structure_finder, made->settled);
    sc_worldgen_region_close(grower->region, NULL);
    hash_writes(made, grower);
    for (int near = 0; near < SC_NEAR; near++) {
        const sc_chunk *chunk = grower->level[near].chunk;
        for (size_t i = 0; i < chunk->marks.count; i++)
            SC_PUSH(made->parts[near].marks, chunk->marks.items[i]);
    }
    return made;
}

typedef struct {
    sc_regrown *run;
    SC_LIST(int) cells;
    sc_decoration **made;
} wave;

static bool take_turn(void *context, size_t index, int32_t worker, sc_error *error) {
    const wave *self = context;
    self->made[index] =
        sc_decorate_cell(self->run, self->cells.items[index], self->run->nursery->growers[worker]);
    return true;
}

static void find_wave(wave *next, const bool *is_put_off) {
    const sc_regrown *run = next->run;
    const sc_tract *tract = run->tract;
    g_autofree bool *is_stale = g_new(bool, tract->count);
    for (int cell = 0; cell < tract->count; cell++)
        is_stale[cell] = tract->lots[cell].is_decorated && !(is_put_off && is_put_off[cell]) &&
                         sc_is_stale(run, cell);
    for (int cell = 0; cell < tract->count; cell++) {
        bool is_due = is_stale[cell];
        for (int far = 0; far < SC_FAR && is_due; far++) {
            int other = sc_cell_far(tract, cell, far);
            is_due = !is_stale[other] || !comes_before(run, other, cell);
        }
        if (is_due)
            SC_PUSH(next->cells, cell);
    }
}

size_t sc_refresh_wave(sc_regrown *run, const bool *is_put_off) {
    wave next = {.run = run};
    find_wave(&next, is_put_off);
    next.made = g_new(sc_decoration *, next.cells.count);
    sc_run_tasks(run->tract->threads, next.cells.count, take_turn, &next, &(sc_error){0});
    for (size_t i = 0; i < next.cells.count; i++) {
        sc_decoration_free(run->made[next.cells.items[i]]);
        run->made[next.cells.items[i]] = next.made[i];
    }
    g_free(next.cells.items);
    g_free((void *)next.made);
    return next.cells.count;
}

sc_regrown *sc_regrown_create(const sc_nursery *nursery, int32_t *turns, const uint8_t *accidents) {
    size_t cells = (size_t)nursery->tract->count;
    sc_regrown *run = g_new(sc_regrown, 1);
    *run = (sc_regrown){nursery, nursery->tract, turns,
                        accidents ? g_memdup2(accidents, cells) : g_malloc0(cells),
                        g_new0(sc_decoration *, cells)};
    return run;
}

sc_regrown *sc_regrow(const sc_nursery *nursery, int32_t *turns, const uint8_t *accidents) {
    sc_regrown *run = sc_regrown_create(nursery, turns, accidents);
    while (sc_refresh_wave(run, NULL))
        continue;
    return run;
}

void sc_regrown_free(sc_regrown *run) {
    for (int cell = 0; cell < run->tract->count; cell++)
        sc_decoration_free(run->made[cell]);
    g_free((void *)run->made);
    g_free(run->turns);
    g_free(run->accidents);
    g_free(run);
}

uint64_t sc_outcome_hash(const sc_regrown *run, int cell) {
    int writers[SC_NEAR], count = sc_list_writers(run, cell, INT32_MAX, writers);
    uint64_t hash = 1;
    for (int i = 0; i < count; i++) {
        uint64_t part =
            sc_decoration_near(run, cell, writers[i])->parts[SC_NEAR - 1 - writers[i]].hash;
        hash = part ? sc_mix_stafford13(hash + part) : hash;
    }
    return hash;
}

// A neighbour is put together only if a mark lies against it. Fluids do not flow.
static void fit_marked(const sc_regrown *run, int cell, sc_grower *grower, sc_readonly_view *still,
                       const sc_pos *marks, size_t count) {
    sc_chunk *chunk = (sc_chunk *)still->chunks[SC_NEAR_SELF];
    for (size_t i = 0; i < count; i++) {
        sc_pos pos = marks[i];
        sc_state state = sc_chunk_get(chunk, pos.x, pos.y, pos.z);
        if (sc_family_of(state) == SC_FAMILY_LIQUID || sc_state_has(state, SC_IS_AIR))
            continue;
        SC_EACH_HORIZONTAL (side) {
            int near = sc_near_of(still, sc_step(pos, side));
            if (!still->chunks[near])
                still->chunks[near] = put_together(run, sc_cell_near(run->tract, cell, near),
                                                   INT32_MAX, &grower->level[near]);
        }
        sc_chunk_set(chunk, pos.x, pos.y, pos.z, sc_still_fit(still, pos, state));
    }
}

sc_outcome sc_outcome_of(const sc_regrown *run, int cell, sc_grower *grower, int slot) {
    const sc_lot *lot = &run->tract->lots[cell];
    scratch *into = &grower->outcomes[slot];
    sc_outcome outcome = {put_together(run, cell, INT32_MAX, into), into->authors};
    // A chunk that still has its marks never came alive.
    if (lot->saved->status < SC_STATUS_FULL || lot->saved->marks.count)
        return outcome;
    sc_readonly_view still;
    sc_readonly_view_open(&still, run->tract, cell);
    still.chunks[SC_NEAR_SELF] = outcome.chunk;
    fit_marked(run, cell, grower, &still, lot->terrain->marks.items, lot->terrain->marks.count);
    int writers[SC_NEAR], count = sc_list_writers(run, cell, INT32_MAX, writers);
    for (int i = 0; i < count; i++) {
        const sc_positions *marks =
            &sc_decoration_near(run, cell, writers[i])->parts[SC_NEAR - 1 - writers[i]].marks;
        fit_marked(run, cell, grower, &still, marks->items, marks->count);
    }
    return outcome;
}

uint32_t sc_next_difference(const sc_chunk *a, const sc_chunk *b, uint32_t at) {
    enum { RUN = 64 };
    while (at < (uint32_t)a->section_count * SC_SECTION_BLOCKS) {
        const sc_section *first = &a->sections[at >> 12], *second = &b->sections[at >> 12];
        int32_t i = (int32_t)(at & 4095);
        if (!first->blocks && !second->blocks && first->uniform == second->uniform)
            at = (at | 4095) + 1;
        else if (i % RUN == 0 && first->blocks && second->blocks &&
                 memcmp(first->blocks + i, second->blocks + i, RUN * sizeof(sc_state)) == 0)
            at += RUN;
        else if (sc_section_get(first, i) == sc_section_get(second, i))
            at++;
        else
            return at;
    }
    return UINT32_MAX;
}
