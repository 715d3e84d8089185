#include "goldens/saves/judging/generous_runs.h"

#include "goldens/saves/block_index.h"
#include "goldens/saves/decoration/take_turns.h"
#include "sim/base/workers.h"
#include "sim/world/heightmap.h"

// A placement of the run in progress.
typedef struct {
    sc_pos origin;
    size_t first_write;
} placement_start;

// One turn, taken again with a generous reader.
typedef struct {
    const sc_decoration_run *run;
    sc_worldgen_region *region;
    int cell, index; // of the turn, and of its run in progress
    SC_LIST(placement_start) placements;
    sc_generous_hits *hits;
} generous_turn;

static void begin_placement(void *context, sc_pos origin) {
    generous_turn *self = context;
    SC_PUSH(self->placements, (placement_start){origin, self->region->run.writes.count});
}

// Any placement hits some block by chance, so one counts only if the save has most of what it
// adds to the fitted order.
static void note_hits(generous_turn *self, const sc_watched_write *writes, size_t count,
                      sc_placement placement) {
    const sc_tile *tile = self->run->tile;
    size_t before = self->hits->count, misses = 0;
    for (size_t i = 0; i < count; i++) {
        const sc_tile_chunk *chunk = sc_tile_chunk_at(tile, sc_chunk_of(writes[i].pos));
        if (!sc_shows_order(chunk))
            continue;
        uint32_t at = sc_index_of_pos(chunk->saved, writes[i].pos);
        if (writes[i].state == sc_state_at_index(chunk->generated, at))
            continue;
        if (writes[i].state == sc_state_at_index(chunk->saved, at))
            SC_PUSH(*self->hits, (sc_generous_hit){writes[i].pos, .placement = placement});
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
            sc_writes_of_run(self->run->decorations[self->cell], (size_t)self->index, near);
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

// The arrays are indexed by cell.
typedef struct {
    const sc_decoration_run *run;
    const bool *cells;
    sc_generous_hits *hits;
} search;

static bool take_generous_turn(void *context, size_t index, int32_t thread, sc_error *error) {
    const search *self = context;
    const sc_decoration_run *run = self->run;
    bool is_near = false;
    for (int near = 0; near < SC_NEAR && run->decorations[index]; near++)
        is_near |= self->cells[sc_cell_near(run->tile, (int)index, near)];
    if (!is_near)
        return true;
    sc_decoration_worker *worker = run->pool->workers[thread];
    generous_turn turn = {run, worker->region, (int)index, .hits = &self->hits[index]};
    sc_turn_listener listener = {
        {.placement = begin_placement, .context = &turn, .is_generous = true}, end_run};
    sc_decoration_free(sc_decorate_cell(run, (int)index, worker, &listener));
    SC_LIST_FREE(turn.placements);
    return true;
}

sc_generous_hits sc_run_generously(const sc_decoration_run *run, const bool *cells) {
    g_autofree sc_generous_hits *by_cell = g_new0(sc_generous_hits, run->tile->count);
    sc_run_tasks(run->tile->threads, (size_t)run->tile->count, take_generous_turn,
                 &(search){run, cells, by_cell}, &(sc_error){0});
    sc_generous_hits all = {0};
    for (int cell = 0; cell < run->tile->count; cell++) {
        for (size_t i = 0; i < by_cell[cell].count; i++)
            SC_PUSH(all, by_cell[cell].items[i]);
        SC_LIST_FREE(by_cell[cell]);
    }
    return all;
}
