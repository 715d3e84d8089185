// Until a chunk is post-processed it keeps every mark of generation, and until it ticks it keeps
// every tick. Any other tick that it has must be one that something could have scheduled.
#include "goldens/saves/ticks/pending_ticks.h"

#include "goldens/saves/block_index.h"
#include "sim/data/game/tick_changes.h"

#include <inttypes.h>

enum {
    // No tick that follows from generation waits longer than lava does while it rises.
    LONGEST_DELAY_TICKS = 120,
    // Lava lights a fire up to 3 blocks away.
    FIRE_REACH = 4,
};

// One chunk that is being compared.
typedef struct {
    sc_pending_counts *counts;
    const sc_ticked_tile *ticked;
    const sc_tile *tile;
    int cell;
    const sc_tile_chunk *chunk;
    sc_tick_stage stage;
    int64_t ticks_of_players; // how many ticks nothing else has accounted for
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
    return sc_ticks_depend_on_order(self->ticked, pos) ||
           sc_has_difference_near(self->tile, pos, 2, sc_is_not_by_ticks);
}

static void count_missing(const comparison *self, const sc_pending *entry) {
    if (self->stage == SC_TICKED || (self->stage == SC_PROCESSED && entry->kind == SC_ACTION_MARK))
        return;
    sc_pos pos = sc_pos_at_index(self->chunk->saved, entry->at);
    bool is_certain = !may_depend_on_order(self, pos) ||
                      (entry->kind == SC_ACTION_MARK && sc_is_mark_of_terrain(self->tile, pos));
    count(self, is_certain ? WRONG : LEFT_OUT, NULL, entry);
}

// Tells whether a tick is one that the block in the save could ask for.
static bool suits_its_block(const comparison *self, const sc_pending *entry) {
    sc_state state = sc_known_state(sc_state_at_index(self->chunk->saved, entry->at));
    if (entry->kind == SC_ACTION_FLUID_TICK)
        return sc_state_has(state, SC_HAS_FLUID) &&
               entry->type == (int32_t)sc_fluid_type_of(sc_state_fluid[state]);
    if (sc_family_of(state) == SC_FAMILY_BUBBLE_SOURCE &&
        sc_game_has(self->tile->generator->game, SC_WATER_STARTS_BUBBLES))
        return false;
    return entry->kind == SC_ACTION_BLOCK_TICK && entry->type == sc_state_block[state] &&
           sc_family_of(state) != SC_FAMILY_INERT;
}

// Fire goes on scheduling its own ticks, and an eyeblossom schedules those of others near it. Lava
// lights fires, which update the blocks beside them and may be gone by the time of the save.
static bool may_come_by_chance(const comparison *self, sc_pos pos) {
    const sc_chunk *saved = self->chunk->saved;
    sc_state own = sc_known_state(sc_chunk_get(saved, pos.x, pos.y, pos.z));
    if (sc_family_of(own) == SC_FAMILY_FIRE || sc_state_is(own, SC_BLOCK_OPEN_EYEBLOSSOM) ||
        sc_state_is(own, SC_BLOCK_CLOSED_EYEBLOSSOM))
        return true;
    bool has_lava = false, has_fuel = false;
    sc_block_box box = sc_blocks_around(pos, FIRE_REACH);
    SC_EACH_POS (near, box) {
        const sc_chunk *chunk = sc_best_known_chunk(self->tile, sc_chunk_of(near));
        sc_state state =
            sc_known_state(chunk ? sc_chunk_get(chunk, near.x, near.y, near.z) : SC_AIR);
        has_lava |= sc_state_is(state, SC_BLOCK_LAVA);
        has_fuel |= sc_state_has(state, SC_IGNITED_BY_LAVA);
    }
    return has_lava && has_fuel;
}

// Tells whether something that the engine did not run may have updated the block. What players and
// mobs do may leave no difference, so a chunk may have one such tick for each that they spent
// there.
static bool may_have_been_updated(comparison *self, sc_pos pos) {
    bool was_in_reach = self->stage == SC_TICKED;
    SC_EACH_HORIZONTAL (side)
        was_in_reach |= sc_stage_at(self->ticked, sc_step(pos, side)) == SC_TICKED;
    if (sc_has_difference_near(self->tile, pos, 1, NULL) ||
        sc_borders_on_unknown(self->ticked, pos))
        return true;
    return was_in_reach && (may_come_by_chance(self, pos) ||
                            self->ticks_of_players++ < self->chunk->saved->inhabited_ticks);
}

static void count_extra(comparison *self, const sc_pending *entry) {
    sc_pos pos = sc_pos_at_index(self->chunk->saved, entry->at);
    outcome result = WRONG;
    if (entry->was_scheduled && entry->delay_ticks <= LONGEST_DELAY_TICKS)
        result = SAME;
    else if (may_depend_on_order(self, pos) ||
             (self->chunk->saved->status == SC_STATUS_FULL && !entry->was_scheduled &&
              suits_its_block(self, entry) && may_have_been_updated(self, pos)))
        result = LEFT_OUT;
    count(self, result, entry, NULL);
}

// Until a chunk is full its ticks have no time, and are saved just as generation made them.
static void count_pair(const comparison *self, const sc_pending *saved, const sc_pending *own) {
    bool is_same = self->chunk->saved->status == SC_STATUS_FULL
                       ? saved->delay_ticks <= LONGEST_DELAY_TICKS
                       : saved->delay_ticks == own->delay_ticks && saved->priority == own->priority;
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

static void compare_chunk(comparison *self) {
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
                &(comparison){counts, ticked, tile, cell, chunk, ticked->chunks[cell].stage, 0});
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
