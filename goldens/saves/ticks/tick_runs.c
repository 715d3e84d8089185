// In the first run, every chunk starts at once and goes on until all is quiet. In the game they
// started and stopped at different times, which a save does not record, and where two flows meet
// that can change the result. So the chunks around what is still unanswered are run again, with
// other times.
#include "goldens/saves/ticks/tick_runs.h"

#include "goldens/saves/block_index.h"
#include "sim/base/random.h"

enum {
    // Lava takes about half as long to fall through the whole overworld. Only a clock runs longer.
    LONGEST_RUN_TICKS = 24000,
    // The later runs stop at this number, or once they have run as many chunks as the next two
    // allow, so that a world that is wrong everywhere costs only a few times as much.
    LATER_RUNS = 40,
    LATER_RUNS_OF_EACH_CHUNK = 2,
    LATER_RUNS_OF_ANY_CHUNK = 400,
};

const char *const sc_change_names[SC_CHANGE_KINDS] = {"fluids", "falling blocks", "leaves",
                                                      "bubble columns", "shape updates"};

static bool involves(const sc_block_change *change, sc_family family) {
    return sc_family_of(change->old) == family || sc_family_of(change->state) == family;
}

sc_change_kind sc_kind_of_change(const sc_block_change *change) {
    if (involves(change, SC_FAMILY_FALLING) || change->action.kind == SC_ACTION_LANDING)
        return SC_CHANGE_FALLING_BLOCKS;
    if (involves(change, SC_FAMILY_BUBBLE_COLUMN))
        return SC_CHANGE_BUBBLE_COLUMNS;
    if (involves(change, SC_FAMILY_LIQUID) ||
        sc_state_fluid[change->old].kind != sc_state_fluid[change->state].kind)
        return SC_CHANGE_FLUIDS;
    return involves(change, SC_FAMILY_LEAVES) ? SC_CHANGE_LEAVES : SC_CHANGE_SHAPES;
}

// From `tick` on, a chunk is post-processed and ticks as the flags say.
typedef struct {
    int32_t tick;
    int cell;
    bool ticks_blocks, ticks_entities;
} chunk_event;

// One run.
typedef struct {
    sc_ticked_tile *ticked;
    int number; // 0 for the first
    SC_LIST(chunk_event) events;
} tick_run;

static const sc_chunk *find_generated(void *context, sc_chunk_pos pos) {
    const sc_tile_chunk *chunk = sc_tile_chunk_at(((tick_run *)context)->ticked->tile, pos);
    return chunk ? chunk->generated : NULL;
}

static int saved_brightness(void *context, sc_pos pos) {
    return sc_saved_brightness(((tick_run *)context)->ticked->tile, pos);
}

static void note_change(void *context, const sc_block_change *change) {
    const tick_run *run = context;
    const sc_tile *tile = run->ticked->tile;
    int cell = sc_cell_at_pos(tile, change->pos);
    if (cell < 0 || !tile->chunks[cell].generated)
        return;
    if (run->number == 0)
        SC_PUSH(run->ticked->chunks[cell].changes, *change);
    sc_block_difference *difference = sc_find_difference_at(tile, change->pos);
    if (difference && difference->answer == SC_UNANSWERED &&
        sc_is_same_outcome(change->old, change->state, difference->saved))
        sc_answer_difference(difference, SC_BY_TICKS, sc_change_names[sc_kind_of_change(change)]);
}

static void note_tick(void *context, sc_tick_kind kind, sc_pos pos, uint16_t type) {
    sc_pending *saved =
        sc_find_pending(((tick_run *)context)->ticked, pos, (sc_action_kind)kind, type);
    if (saved)
        saved->was_scheduled = true;
}

static int by_tick(const void *a, const void *b, void *context) {
    return SC_COMPARE(((const chunk_event *)a)->tick, ((const chunk_event *)b)->tick);
}

static void play(tick_run *run) {
    const sc_tile *tile = run->ticked->tile;
    sc_scratch_options options = sc_scratch_options_for(tile, run);
    options.keeps_ticks = true;
    options.find_chunk = find_generated;
    options.brightness = saved_brightness;
    options.changed = note_change;
    options.scheduled = note_tick;
    g_autoptr(sc_scratch_level) level = sc_scratch_level_open(&options);
    SC_SORT(run->events, by_tick);
    int64_t end = MIN(run->ticked->age_ticks, LONGEST_RUN_TICKS);
    size_t next = 0;
    for (int32_t tick = 0;; tick++) {
        for (; next < run->events.count && run->events.items[next].tick <= tick; next++) {
            chunk_event event = run->events.items[next];
            sc_chunk_pos pos = sc_cell_pos(tile, event.cell);
            sc_scratch_level_post_process(level, pos);
            sc_scratch_level_set_ticking(level, pos, event.ticks_blocks, event.ticks_entities);
        }
        if (tick >= end || (!sc_scratch_level_tick(level) && next == run->events.count))
            break;
    }
    sc_scratch_level_list_ticks(level);
    SC_LIST_FREE(run->events);
}

// A chunk is post-processed only once its eight neighbours are full. So one that the save lacks may
// have ticked if no neighbour in the save is less than full.
static bool may_have_ticked_unseen(const sc_ticked_tile *ticked, int cell) {
    const sc_tile *tile = ticked->tile;
    if (ticked->chunks[cell].stage != SC_UNSEEN || !tile->chunks[cell].is_decorated)
        return false;
    for (int near = 0; near < SC_NEAR; near++) {
        int status =
            sc_saved_status(tile->dimension, sc_cell_pos(tile, sc_cell_near(tile, cell, near)));
        if (status != SC_NOT_SAVED && status < SC_STATUS_FULL)
            return false;
    }
    return !tile->dimension->save->is_own;
}

static int by_block_index(const void *a, const void *b, void *chunk) {
    return SC_COMPARE(sc_index_of_pos(chunk, ((const sc_block_change *)a)->pos),
                      sc_index_of_pos(chunk, ((const sc_block_change *)b)->pos));
}

// Returns how many chunks took part.
static int run_all_at_once(sc_ticked_tile *ticked) {
    tick_run run = {.ticked = ticked};
    for (int cell = 0; cell < ticked->count; cell++) {
        sc_tick_stage stage = ticked->chunks[cell].stage;
        bool ticks = stage == SC_TICKED || may_have_ticked_unseen(ticked, cell);
        if (ticks || stage == SC_PROCESSED)
            SC_PUSH(run.events, (chunk_event){0, cell, ticks, ticks});
    }
    int count = (int)run.events.count;
    play(&run);
    for (int cell = 0; cell < ticked->count; cell++)
        sc_sort(ticked->chunks[cell].changes.items, ticked->chunks[cell].changes.count,
                sizeof(sc_block_change), by_block_index, ticked->tile->chunks[cell].generated);
    return count;
}

// Leaves seldom do, and are too many to be worth running again. followers.h deals with them.
static bool depends_on_timing(const sc_block_change *change) {
    return change && sc_kind_of_change(change) != SC_CHANGE_LEAVES;
}

static bool is_beside_change(const sc_ticked_tile *ticked, sc_pos pos) {
    SC_EACH_SIDE (side)
        if (depends_on_timing(sc_last_change_at(ticked, sc_step(pos, side))))
            return true;
    return depends_on_timing(sc_last_change_at(ticked, pos));
}

// Tells whether a flow or a fall could make such a difference at all.
static bool is_of_flow_or_fall(const sc_block_difference *difference) {
    sc_state from = difference->generated, to = sc_known_state(difference->saved);
    if (sc_state_has(from, SC_BLOCKS_MOTION) && sc_family_of(from) != SC_FAMILY_FALLING)
        return sc_state_with_flag(from, SC_PROPERTY_WATERLOGGED, true) == to;
    return to == SC_AIR || sc_is_liquid_block(to) || sc_family_of(to) == SC_FAMILY_FALLING ||
           sc_is_solidified_lava(to);
}

static bool needs_other_times(const sc_ticked_tile *ticked, int cell) {
    const sc_tile_chunk *chunk = &ticked->tile->chunks[cell];
    SC_EACH_UNANSWERED (difference, chunk)
        if (is_of_flow_or_fall(difference) &&
            is_beside_change(ticked, sc_pos_at_index(chunk->saved, difference->at)))
            return true;
    return false;
}

static bool has_overdue_tick(const sc_ticked_chunk *chunk) {
    for (size_t i = 0; i < chunk->pending.count; i++)
        if (chunk->pending.items[i].delay_ticks <= 0)
            return true;
    return false;
}

// A chunk is post-processed when a player sees it, runs its scheduled ticks when the player comes
// nearer, and its entities when the player is one chunk nearer still. Its times follow from its
// position, so that they are the same in every tile.
static void plan_chunk(tick_run *run, int cell) {
    static const int32_t spans[] = {400, 10, 60};
    const sc_ticked_chunk *chunk = &run->ticked->chunks[cell];
    sc_chunk_pos pos = sc_cell_pos(run->ticked->tile, cell);
    uint64_t key = (uint64_t)(uint32_t)pos.x << 32 | (uint32_t)pos.z;
    sc_random random = sc_random_seeded(SC_RANDOM_XOROSHIRO,
                                        (int64_t)(sc_mix_stafford13(key) + (uint64_t)run->number));
    int32_t span = spans[(size_t)run->number % G_N_ELEMENTS(spans)];
    bool is_unseen = may_have_ticked_unseen(run->ticked, cell);
    if (is_unseen ? sc_random_below(&random, 3) == 0
                  : chunk->stage != SC_PROCESSED && chunk->stage != SC_TICKED)
        return;
    int32_t tick = sc_random_below(&random, span);
    SC_PUSH(run->events, (chunk_event){tick, cell, false, false});
    bool may_stop = is_unseen || has_overdue_tick(chunk);
    if (chunk->stage == SC_PROCESSED || (may_stop && sc_random_below(&random, 3) == 0))
        return;
    tick += run->number % 2 ? 0 : sc_random_below(&random, span);
    SC_PUSH(run->events, (chunk_event){tick, cell, true, false});
    tick += sc_random_below(&random, 2) * sc_random_below(&random, span);
    SC_PUSH(run->events, (chunk_event){tick, cell, true, true});
    if (may_stop)
        SC_PUSH(run->events,
                (chunk_event){tick + sc_random_below(&random, span), cell, false, false});
}

// Returns how many chunks took part, which is 0 if none needs another run.
static int run_with_other_times(sc_ticked_tile *ticked, int number, bool *is_settled) {
    const sc_tile *tile = ticked->tile;
    g_autofree bool *takes_part = g_new0(bool, tile->count);
    for (int cell = 0; cell < tile->count; cell++) {
        is_settled[cell] = is_settled[cell] || !needs_other_times(ticked, cell);
        for (int near = 0; near < SC_NEAR && !is_settled[cell]; near++)
            takes_part[sc_cell_near(tile, cell, near)] = true;
    }
    tick_run run = {.ticked = ticked, .number = number};
    int count = 0;
    for (int cell = 0; cell < tile->count; cell++) {
        count += takes_part[cell];
        if (takes_part[cell])
            plan_chunk(&run, cell);
    }
    if (run.events.count > 0)
        play(&run);
    return count;
}

void sc_run_generated_chunks(sc_ticked_tile *ticked) {
    if (ticked->is_untouched)
        return;
    int allowed = run_all_at_once(ticked) * LATER_RUNS_OF_EACH_CHUNK + LATER_RUNS_OF_ANY_CHUNK;
    g_autofree bool *is_settled = g_new0(bool, ticked->count);
    for (int number = 1, count = 1; number <= LATER_RUNS && allowed > 0 && count > 0; number++) {
        count = run_with_other_times(ticked, number, is_settled);
        allowed -= count;
    }
}
