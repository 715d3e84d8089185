#include "goldens/saves/ticks/ticks.h"

#include "goldens/saves/ticks/followers.h"
#include "goldens/saves/ticks/pending_ticks.h"
#include "goldens/saves/ticks/stalled.h"
#include "goldens/saves/ticks/tick_runs.h"

#include <inttypes.h>

// The blocks of one kind that the first run changed.
typedef struct {
    int64_t same;    // the save has the state that the run ended in
    int64_t stalled; // see stalled.h
    int64_t other;   // the save has not got there yet, or something else has changed the block
    sc_pos first_stalled;
} change_counts;

struct sc_tick_judge {
    const sc_saved_dimension *dimension;
    sc_ticked_tile *ticked; // of the tile that is being judged
    change_counts changes[SC_CHANGE_KINDS];
    SC_LIST(sc_difference) stalled; // the first few
    sc_pending_counts pending;
    sc_arena arena;
};

sc_tick_judge *sc_tick_judge_create(const sc_saved_dimension *dimension) {
    sc_tick_judge *judge = g_new0(sc_tick_judge, 1);
    judge->dimension = dimension;
    return judge;
}

void sc_tick_judge_free(sc_tick_judge *judge) {
    if (!judge)
        return;
    sc_ticked_tile_free(judge->ticked);
    sc_arena_free(&judge->pending.arena);
    sc_arena_free(&judge->arena);
    g_free(judge);
}

void sc_explain_by_ticks(sc_tick_judge *judge, sc_tile *tile, const sc_order_evidence *evidence) {
    sc_ticked_tile_free(judge->ticked);
    judge->ticked = sc_ticked_tile_create(tile, evidence);
    sc_run_generated_chunks(judge->ticked);
}

void sc_follow_ticks(sc_tick_judge *judge, sc_tile *tile) {
    sc_answer_followers(judge->ticked);
}

static const char *name_of(sc_arena *arena, const sc_chunk *chunk, sc_state state) {
    g_autoptr(GString) name = g_string_new("");
    sc_chunk_append_state_name(name, chunk, state);
    return sc_arena_text(arena, name->str);
}

static void count_stalled(sc_tick_judge *judge, const sc_chunk *saved,
                          const sc_block_change *last) {
    change_counts *counts = &judge->changes[sc_kind_of_change(last)];
    sc_pos pos = last->pos;
    if (counts->stalled++ == 0)
        counts->first_stalled = pos;
    if (judge->stalled.count == SC_MAX_DIFFERENCES)
        return;
    sc_difference where = sc_difference_at(judge->dimension->name, pos);
    where.subject = "blocks";
    where.expected = name_of(&judge->arena, saved, sc_chunk_get(saved, pos.x, pos.y, pos.z));
    where.actual = name_of(&judge->arena, saved, last->state);
    SC_PUSH_IN(&judge->arena, judge->stalled, where);
}

// This is a wrong block too, but it is the ticks that are at fault.
static bool has_wrong_level(const sc_tile *tile, const sc_block_change *last) {
    const sc_block_difference *difference = sc_find_difference_at(tile, last->pos);
    return difference && difference->answer == SC_UNANSWERED &&
           sc_family_of(last->state) == SC_FAMILY_LIQUID && difference->saved < SC_STATE_COUNT &&
           sc_state_is(difference->saved, sc_state_block[last->state]);
}

static void count_changes(sc_tick_judge *judge, int cell, const sc_pos_set *stalled) {
    const sc_ticked_tile *ticked = judge->ticked;
    const sc_ticked_chunk *chunk = &ticked->chunks[cell];
    for (size_t i = 0; i < chunk->changes.count; i++) {
        const sc_block_change *change = &chunk->changes.items[i];
        if (i + 1 < chunk->changes.count && sc_pos_equal(change[1].pos, change->pos))
            continue;
        change_counts *counts = &judge->changes[sc_kind_of_change(change)];
        if (sc_pos_set_contains(stalled, change->pos) || has_wrong_level(ticked->tile, change))
            count_stalled(judge, ticked->tile->chunks[cell].saved, change);
        else if (sc_lags_behind(ticked, change->pos))
            counts->other++;
        else
            counts->same++;
    }
}

void sc_count_ticks(sc_tick_judge *judge, sc_tile *tile) {
    g_auto(sc_pos_set) stalled = sc_find_stalled_blocks(judge->ticked);
    for (int cell = 0; cell < tile->count; cell++)
        if (tile->chunks[cell].is_wanted && tile->chunks[cell].is_comparable)
            count_changes(judge, cell, &stalled);
    sc_count_pending(&judge->pending, judge->ticked);
    sc_ticked_tile_free(g_steal_pointer(&judge->ticked));
}

static void add_kind(sc_case *judged, sc_change_kind kind, change_counts counts) {
    SC_PUSH(judged->tallies, (sc_tally){sc_change_names[kind], counts.same + counts.stalled,
                                        counts.stalled, counts.other});
    if (counts.stalled == 0)
        return;
    sc_pos first = counts.first_stalled;
    SC_PUSH(judged->findings,
            sc_case_text(judged,
                         "Ticks of %s should have changed %" PRId64
                         " more blocks, and none is pending to do so. The first is at %d %d %d.",
                         sc_change_names[kind], counts.stalled, first.x, first.y, first.z));
}

static void report_changes(const sc_tick_judge *judge) {
    change_counts all = {0};
    for (sc_change_kind kind = 0; kind < SC_CHANGE_KINDS; kind++) {
        all.same += judge->changes[kind].same;
        all.stalled += judge->changes[kind].stalled;
        all.other += judge->changes[kind].other;
    }
    if (all.same + all.stalled == 0)
        return;
    sc_case *judged = sc_add_saved_case(judge->dimension, "ticks");
    for (sc_change_kind kind = 0; kind < SC_CHANGE_KINDS; kind++)
        add_kind(judged, kind, judge->changes[kind]);
    for (size_t i = 0; i < judge->stalled.count; i++)
        sc_case_add_difference(judged, judge->stalled.items[i]);
    judged->summary = sc_case_text(judged,
                                   "the engine changed %" PRId64 " blocks: the save has %" PRId64
                                   ", %" PRId64 " wrong",
                                   all.same + all.stalled + all.other, all.same, all.stalled);
    sc_capture_finish_case(judge->dimension->save->capture, judged);
}

void sc_report_ticks(sc_tick_judge *judge) {
    report_changes(judge);
    sc_report_pending(&judge->pending, judge->dimension);
}
