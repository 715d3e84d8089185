// The culprits are tried from the surest to the least sure:
//
// 1. A run that would place the block if its count or its chance were higher.
// 2. A run nearby that is wrong already, and places such blocks.
// 3. A stage of the terrain, if it makes such blocks (terrain_stages.h).
// 4. Any run nearby that places such blocks.
#include "goldens/saves/judging/stray_blocks.h"

#include "goldens/saves/decoration/take_turns.h"
#include "goldens/saves/judging/terrain_stages.h"
#include "sim/base/workers.h"
#include "sim/world/heightmap.h"

// A stray block that a placement of a generous run has written.
typedef struct {
    sc_pos pos;
    sc_placement placement;
} hit;

typedef SC_LIST(hit) hit_list;

// A placement of the run in progress.
typedef struct {
    sc_pos origin;
    size_t first_write;
} placement_start;

// One turn, taken again with a generous reader.
typedef struct {
    const sc_blames *blames;
    sc_worldgen_region *region;
    int cell, index; // of the turn, and of its run in progress
    SC_LIST(placement_start) placements;
    hit_list *hits;
} generous_turn;

static void begin_placement(void *context, sc_pos origin) {
    generous_turn *self = context;
    SC_PUSH(self->placements, (placement_start){origin, self->region->run.writes.count});
}

// Any placement hits some stray block by chance, so one counts only if the save has most of what it
// adds to the fitted order.
static void note_hits(generous_turn *self, const sc_watched_write *writes, size_t count,
                      sc_placement placement) {
    const sc_tile *tile = self->blames->run->tile;
    size_t before = self->hits->count, misses = 0;
    for (size_t i = 0; i < count; i++) {
        const sc_tile_chunk *chunk = sc_tile_chunk_at(tile, sc_chunk_of(writes[i].pos));
        if (!sc_shows_order(chunk))
            continue;
        uint32_t at = sc_index_of_pos(chunk->saved, writes[i].pos);
        if (writes[i].state == sc_state_at_index(chunk->generated, at))
            continue;
        if (writes[i].state == sc_state_at_index(chunk->saved, at))
            SC_PUSH(*self->hits, (hit){writes[i].pos, placement});
        else
            misses++;
    }
    if (self->hits->count - before <= misses)
        self->hits->count = before;
}

static void put_back(const sc_worldgen_level *level, sc_pos pos, sc_state state) {
    sc_chunk *chunk = sc_worldgen_chunk(level, pos.x, pos.z);
    sc_chunk_set(chunk, pos.x, pos.y, pos.z, state);
    sc_heightmaps_update_live(chunk, pos);
}

// Replaces what the generous run wrote by what the real one did, so that each run is the only
// generous one that it sees.
static void undo_run(const generous_turn *self, const sc_feature_run *run) {
    const sc_worldgen_level *level = &self->region->level;
    for (size_t i = run->writes.count; i-- > 0;)
        put_back(level, run->writes.items[i].pos, run->writes.items[i].old);
    for (int near = 0; near < SC_NEAR; near++) {
        sc_logged_writes writes =
            sc_writes_of_run(self->blames->run->decorations[self->cell], (size_t)self->index, near);
        sc_chunk_pos chunk = {level->centre.x + near / 3 - 1, level->centre.z + near % 3 - 1};
        for (size_t i = 0; i < writes.count; i++)
            put_back(level, sc_pos_of_write(writes.items[i], chunk), writes.items[i].state);
    }
}

static void end_run(void *context, const sc_feature_run *run) {
    generous_turn *self = context;
    placement_start start = {0};
    begin_placement(self, (sc_pos){0});
    for (size_t i = 0; i < self->placements.count; i++) {
        placement_start next = self->placements.items[i];
        if (next.first_write > start.first_write)
            note_hits(self, run->writes.items + start.first_write,
                      next.first_write - start.first_write,
                      (sc_placement){self->cell, self->index, (int32_t)i, start.origin});
        start = next;
    }
    undo_run(self, run);
    self->placements.count = 0;
    self->index++;
}

static bool is_stray(const sc_blame *blame) {
    return !blame->has_run && !blame->stage;
}

// The arrays are indexed by cell.
typedef struct {
    const sc_blames *blames;
    bool *has_strays;
    hit_list *hits;
} search;

static bool find_strays(const search *self) {
    const sc_tile *tile = self->blames->run->tile;
    bool has_any = false;
    for (int cell = 0; cell < tile->count; cell++) {
        self->has_strays[cell] = false;
        SC_EACH_UNANSWERED (difference, &tile->chunks[cell])
            if (tile->chunks[cell].is_wanted &&
                is_stray(sc_blame_for(self->blames, cell, difference)))
                has_any = self->has_strays[cell] = true;
    }
    return has_any;
}

static bool take_generous_turn(void *context, size_t index, int32_t thread, sc_error *error) {
    const search *self = context;
    const sc_decoration_run *run = self->blames->run;
    bool is_near_strays = false;
    for (int near = 0; near < SC_NEAR && run->decorations[index]; near++)
        is_near_strays |= self->has_strays[sc_cell_near(run->tile, (int)index, near)];
    if (!is_near_strays)
        return true;
    sc_decoration_worker *worker = run->pool->workers[thread];
    generous_turn turn = {self->blames, worker->region, (int)index, .hits = &self->hits[index]};
    sc_turn_listener listener = {
        {.placement = begin_placement, .context = &turn, .is_generous = true}, end_run};
    sc_decoration_free(sc_decorate_cell(run, (int)index, worker, &listener));
    SC_LIST_FREE(turn.placements);
    return true;
}

static void blame_generous_runs(search *self) {
    const sc_tile *tile = self->blames->run->tile;
    sc_run_tasks(tile->threads, (size_t)tile->count, take_generous_turn, self, &(sc_error){0});
    for (int cell = 0; cell < tile->count; cell++) {
        for (size_t i = 0; i < self->hits[cell].count; i++) {
            hit next = self->hits[cell].items[i];
            sc_blame *blame = sc_open_blame_at(self->blames, next.pos);
            if (blame && is_stray(blame))
                *blame = (sc_blame){true, next.placement, NULL};
        }
        SC_LIST_FREE(self->hits[cell]);
    }
}

// Returns the names of the features and structures that are to blame for a wrong block.
static GHashTable *wrong_features(const sc_blames *blames) {
    GHashTable *names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (int cell = 0; cell < blames->run->tile->count; cell++) {
        SC_EACH_UNANSWERED (difference, &blames->run->tile->chunks[cell]) {
            const sc_blame *blame = sc_blame_for(blames, cell, difference);
            if (blame->has_run && !g_hash_table_contains(names, sc_blamed_run(blames, blame)->name))
                g_hash_table_add(names, g_strdup(sc_blamed_run(blames, blame)->name));
        }
    }
    return names;
}

// Blames a run for the strays of a cell that it could have written.
static void blame_run(const sc_blames *blames, int cell, sc_placement run) {
    const sc_tile *tile = blames->run->tile;
    const sc_footprint *footprint =
        sc_footprint_of(&blames->evidence->footprints,
                        &blames->run->decorations[run.cell]->features.items[run.run]);
    sc_block_box box = sc_footprint_box(footprint, sc_cell_pos(tile, run.cell));
    SC_EACH_UNANSWERED (difference, &tile->chunks[cell]) {
        sc_blame *blame = sc_blame_for(blames, cell, difference);
        if (is_stray(blame) && sc_footprint_has(footprint, difference->saved) &&
            sc_block_box_contains(box, sc_pos_at_index(tile->chunks[cell].saved, difference->at)))
            *blame = (sc_blame){true, run, NULL};
    }
}

// Tries the runs around each cell, its own turn's first. A feature counts if it is among `names`,
// or, if that is NULL, if its run has written to the cell.
static void blame_nearby_runs(const search *self, GHashTable *names) {
    const sc_decoration_run *run = self->blames->run;
    for (int i = 0; i < run->tile->count * SC_NEAR; i++) {
        int cell = i / SC_NEAR, near = (i + SC_NEAR_SELF) % SC_NEAR;
        if (!self->has_strays[cell])
            continue;
        const sc_decoration *turn = sc_decoration_near(run, cell, near);
        for (size_t index = 0; turn && index < turn->features.count; index++)
            if (names ? g_hash_table_contains(names, turn->features.items[index].name)
                      : sc_writes_of_run(turn, index, sc_opposite_near(near)).count > 0)
                blame_run(
                    self->blames, cell,
                    (sc_placement){.cell = sc_cell_near(run->tile, cell, near), .run = (int)index});
    }
}

void sc_blame_stray_blocks(const sc_blames *blames, sc_error *error) {
    size_t cells = (size_t)blames->run->tile->count;
    g_autofree bool *has_strays = g_new0(bool, cells);
    g_autofree hit_list *hits = g_new0(hit_list, cells);
    search self = {blames, has_strays, hits};
    if (!find_strays(&self))
        return;
    blame_generous_runs(&self);
    g_autoptr(GHashTable) wrong = wrong_features(blames);
    blame_nearby_runs(&self, wrong);
    if (find_strays(&self))
        sc_blame_terrain_stages(blames, has_strays, error);
    blame_nearby_runs(&self, NULL);
}
