// Until a chunk is post-processed it keeps every mark of generation, and until it ticks it keeps
// every tick. Any other tick that it has must be one that something could have scheduled.
#include "goldens/saves/ticks/pending_ticks.h"

#include "goldens/saves/readonly_view.h"

#include <inttypes.h>

// One chunk that is being compared.
typedef struct {
    sc_pending_counts *counts;
    const sc_ticked_tile *ticked;
    const sc_tile *tile;
    int cell;
    const sc_tile_chunk *chunk;
    sc_tick_stage stage;
} comparison;

typedef enum { SAME, LEFT_OUT, WRONG } outcome;

static const char *describe(sc_arena *arena, const sc_pending *entry) {
    if (!entry)
        return "none";
    if (entry->kind == SC_ACTION_MARK)
        return "a mark";
    g_autofree char *text = g_strdup_printf("%s with delay %d and priority %d", entry->name,
                                            entry->delay_ticks, entry->priority);
    return sc_arena_text(arena, text);
}

// Either entry may be NULL.
static void count(const comparison *self, outcome result, const sc_pending *saved,
                  const sc_pending *expected) {
    static const char *const subjects[] = {"block ticks", "fluid ticks", "post-processing marks"};
    sc_pending_counts *counts = self->counts;
    const sc_pending *entry = saved ? saved : expected;
    sc_tally *tally = &counts->tallies[entry->kind];
    tally->masked += result == LEFT_OUT;
    tally->compared += result != LEFT_OUT;
    if (result != WRONG)
        return;
    tally->differ++;
    counts->missing += !saved;
    sc_difference where = sc_difference_at(self->tile->dimension->name,
                                           sc_pos_at_index(self->chunk->saved, entry->at));
    if (counts->differences.count == SC_MAX_DIFFERENCES)
        return;
    where.subject = subjects[entry->kind];
    where.expected = describe(&counts->arena, saved);
    where.actual = describe(&counts->arena, expected);
    SC_PUSH_IN(&counts->arena, counts->differences, where);
}

// A feature leaves ticks and marks on the blocks that it places, and on those up to two from them.
static bool may_depend_on_order(const comparison *self, sc_pos pos) {
    return sc_is_near_doubtful_turn(self->tile, self->cell) ||
           sc_has_difference_near(self->tile, pos, 2, sc_is_not_by_ticks);
}

static bool is_mark_of_terrain(const comparison *self, const sc_pending *entry, sc_pos pos) {
    const sc_chunk *terrain = self->chunk->terrain;
    for (size_t i = 0; entry->kind == SC_ACTION_MARK && i < terrain->post_processing.count; i++)
        if (sc_pos_equal(terrain->post_processing.items[i], pos))
            return true;
    return false;
}

static void count_missing(const comparison *self, const sc_pending *entry) {
    if (self->stage == SC_TICKED || (self->stage == SC_PROCESSED && entry->kind == SC_ACTION_MARK))
        return;
    sc_pos pos = sc_pos_at_index(self->chunk->saved, entry->at);
    bool is_certain = !may_depend_on_order(self, pos) || is_mark_of_terrain(self, entry, pos);
    count(self, is_certain ? WRONG : LEFT_OUT, NULL, entry);
}

static bool is_of_saved_block(const comparison *self, const sc_pending *entry, sc_pos pos) {
    return entry->kind != SC_ACTION_MARK &&
           sc_is_waiting(self->ticked, pos, (sc_tick_kind)entry->kind) && entry->type >= 0;
}

static void count_extra(const comparison *self, const sc_pending *entry) {
    sc_pos pos = sc_pos_at_index(self->chunk->saved, entry->at);
    outcome result = WRONG;
    if (entry->was_scheduled)
        result = SAME;
    else if (may_depend_on_order(self, pos))
        result = LEFT_OUT;
    else if (self->chunk->saved->status == SC_STATUS_FULL && is_of_saved_block(self, entry, pos) &&
             (sc_has_difference_near(self->tile, pos, 1, NULL) ||
              sc_borders_on_unknown(self->ticked, pos)))
        result = LEFT_OUT;
    count(self, result, entry, NULL);
}

// Until a chunk is full its ticks have no time, and are saved just as generation made them.
static void count_pair(const comparison *self, const sc_pending *saved, const sc_pending *own) {
    bool is_same = self->chunk->saved->status == SC_STATUS_FULL ||
                   (saved->delay_ticks == own->delay_ticks && saved->priority == own->priority);
    count(self, is_same ? SAME : WRONG, saved, own);
}

// Fluid gets a tick as it is placed, and in a chunk that has never ticked it must still have it.
static void count_ticks_of_new_fluid(const comparison *self) {
    static const char *const names[] = {[SC_WATER] = "flowing_water", [SC_LAVA] = "flowing_lava"};
    for (size_t i = 0; self->stage != SC_TICKED && i < self->chunk->differences.count; i++) {
        const sc_block_difference *difference = &self->chunk->differences.items[i];
        if (difference->answer != SC_BY_TICKS)
            continue;
        sc_fluid fluid = sc_state_fluid[difference->saved];
        sc_pos pos = sc_pos_at_index(self->chunk->saved, difference->at);
        if (fluid.kind && !fluid.source && !sc_is_waiting(self->ticked, pos, SC_FLUID_TICKS))
            count(self, WRONG, NULL,
                  &(sc_pending){difference->at, SC_ACTION_FLUID_TICK, .name = names[fluid.kind]});
    }
}

static void compare_chunk(const comparison *self) {
    const sc_pending_list *saved = &self->ticked->chunks[self->cell].pending;
    if (self->stage == SC_TICKED && saved->count == 0)
        return;
    SC_AUTO sc_pending_list own = sc_list_pending(self->chunk->generated);
    for (size_t i = 0, j = 0; i < saved->count || j < own.count;) {
        int order = SC_MERGE_ORDER(*saved, i, own, j, sc_pending_compare);
        if (order < 0)
            count_extra(self, &saved->items[i++]);
        else if (order > 0)
            count_missing(self, &own.items[j++]);
        else
            count_pair(self, &saved->items[i++], &own.items[j++]);
    }
    count_ticks_of_new_fluid(self);
}

void sc_count_pending(sc_pending_counts *counts, const sc_ticked_tile *ticked) {
    const sc_tile *tile = ticked->tile;
    for (int cell = 0; cell < tile->count; cell++) {
        const sc_tile_chunk *chunk = &tile->chunks[cell];
        if (chunk->is_wanted && chunk->is_comparable && chunk->generated)
            compare_chunk(
                &(comparison){counts, ticked, tile, cell, chunk, ticked->chunks[cell].stage});
    }
}

void sc_report_pending(const sc_pending_counts *counts, const sc_saved_dimension *dimension) {
    static const char *const units[] = {"block ticks", "fluid ticks", "marks"};
    sc_tally all = {0};
    for (size_t kind = 0; kind < G_N_ELEMENTS(units); kind++) {
        all.compared += counts->tallies[kind].compared;
        all.differ += counts->tallies[kind].differ;
        all.masked += counts->tallies[kind].masked;
    }
    if (all.compared == 0)
        return;
    sc_case *judged = sc_add_saved_case(dimension, "pending ticks");
    for (size_t kind = 0; kind < G_N_ELEMENTS(units); kind++) {
        sc_tally tally = counts->tallies[kind];
        tally.unit = units[kind];
        SC_PUSH(judged->tallies, tally);
    }
    for (size_t i = 0; i < counts->differences.count; i++)
        sc_case_add_difference(judged, counts->differences.items[i]);
    judged->summary = sc_case_text(
        judged, "%" PRId64 " ticks and marks: %" PRId64 " wrong, %" PRId64 " undecided",
        all.compared + all.masked, all.differ, all.masked);
    if (all.differ) {
        sc_pos first = judged->differences.items[0].pos;
        SC_PUSH(judged->findings,
                sc_case_text(judged,
                             "The save lacks %" PRId64 " pending ticks or marks, and has %" PRId64
                             " that it should not. The first is at %d %d %d.",
                             counts->missing, all.differ - counts->missing, first.x, first.y,
                             first.z));
    }
    sc_capture_finish_case(dimension->save->capture, judged);
}
