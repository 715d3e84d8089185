// A block may lag behind the first run for good reasons: its chunk stopped ticking, or something
// upstream went another way. Rather than follow those, this repeats on the save's own blocks the
// action that changed the block. If that still changes it, and the action was due and is no longer
// pending, then the game would have left something else there.
#include "goldens/saves/ticks/stalled.h"

#include "goldens/saves/ticks/tick_runs.h"
#include "sim/data/identifier.h"

// The search of one tile.
typedef struct {
    const sc_ticked_tile *ticked;
    const sc_tile *tile;
    sc_scratch_level *level; // has the save's blocks
    sc_pos asked;            // the block that an action is being repeated for
    bool has_changed;        // the action has changed that block
} search;

static const sc_chunk *find_chunk(void *context, sc_chunk_pos pos) {
    return sc_best_known_chunk(((search *)context)->tile, pos);
}

// The light may have changed since the block was last updated.
static int harmless_light(void *context, sc_pos pos) {
    return SC_HARMLESS_LIGHT;
}

static void note_change(void *context, const sc_block_change *change) {
    search *self = context;
    self->has_changed |= sc_pos_equal(change->pos, self->asked) && change->state != change->old;
}

static bool generation_scheduled(const search *self, int cell, sc_action action) {
    const sc_chunk *chunk = self->tile->chunks[cell].generated;
    for (size_t i = 0; i < chunk->ticks[action.kind].count; i++)
        if (sc_pos_equal(chunk->ticks[action.kind].items[i].pos, action.pos))
            return !sc_ticks_depend_on_order(self->ticked, action.pos);
    return false;
}

// The shapes that post-processing changes send no updates.
static bool has_sent_updates(const sc_tile *tile, sc_pos pos) {
    const sc_block_difference *difference = sc_find_difference_at(tile, pos);
    return difference && difference->answer == SC_BY_TICKS &&
           difference->cause != sc_change_names[SC_CHANGE_SHAPES];
}

// Tells whether the game must have carried out a tick or a mark, and is not about to again.
static bool is_over(const search *self, sc_action action, int cell) {
    sc_tick_stage stage = self->ticked->chunks[cell].stage;
    if (action.kind == SC_ACTION_MARK && sc_ticks_depend_on_order(self->ticked, action.pos) &&
        !sc_is_mark_of_terrain(self->tile, action.pos))
        return false;
    if (action.kind == SC_ACTION_MARK)
        return stage == SC_PROCESSED ||
               (stage == SC_TICKED && !sc_is_waiting(self->ticked, action.pos, SC_FLUID_TICKS) &&
                !sc_is_waiting(self->ticked, action.pos, SC_BLOCK_TICKS));
    if (stage != SC_TICKED || sc_is_waiting(self->ticked, action.pos, (sc_tick_kind)action.kind))
        return false;
    SC_EACH_SIDE (side)
        if (has_sent_updates(self->tile, sc_step(action.pos, side)))
            return true;
    return has_sent_updates(self->tile, action.pos) || generation_scheduled(self, cell, action);
}

// A block stays in the air for as long as its chunk does not tick entities.
static bool may_be_in_the_air(const sc_chunk *saved, sc_pos column) {
    SC_NBT_EACH (entity, saved->entities) {
        double pos[3];
        if (sc_names_vanilla(sc_nbt_text(entity, "id", ""), "falling_block") &&
            sc_nbt_numbers(sc_nbt_child(entity, "Pos"), pos, 3) &&
            fabs(pos[0] - column.x - 0.5) < 2 && fabs(pos[2] - column.z - 0.5) < 2)
            return true;
    }
    return !saved->knows_entities;
}

// Tells whether a block that fell from `from` may have landed or broken on what is at `pos`. A
// block that fell before it counts, since it breaks if it catches up with that one.
static bool may_have_stopped_fall(const search *self, sc_pos pos, sc_pos from) {
    const sc_block_difference *difference = sc_find_difference_at(self->tile, pos);
    if (difference &&
        (sc_is_not_by_ticks(difference) || sc_state_has(difference->saved, SC_BLOCKS_MOTION)))
        return true;
    const sc_block_change *last = sc_last_change_at(self->ticked, pos);
    if (last && last->action.kind == SC_ACTION_LANDING)
        return last->action.pos.y < from.y;
    return last && !sc_state_has(last->old, SC_IS_REPLACEABLE);
}

// A block has vanished if it left its place, and is neither in the air nor where it must land.
// A player or an enderman could take it away without leaving a difference.
static bool has_vanished(const search *self, const sc_block_change *landing, int cell) {
    sc_pos from = landing->action.pos;
    if (self->tile->chunks[cell].saved->inhabited_ticks > 0 ||
        !has_sent_updates(self->tile, from) || sc_family_of(landing->state) != SC_FAMILY_FALLING ||
        !sc_state_has(sc_scratch_level_get(self->level, landing->pos), SC_IS_REPLACEABLE) ||
        sc_lags_behind(self->ticked, sc_below(landing->pos)))
        return false;
    for (sc_pos pos = sc_below(landing->pos); pos.y < from.y; pos.y++)
        if (may_have_stopped_fall(self, pos, from))
            return false;
    return !may_be_in_the_air(self->tile->chunks[cell].saved, from);
}

static bool is_disturbed(const search *self, sc_pos pos) {
    return sc_borders_on_unknown(self->ticked, pos) ||
           sc_has_difference_near(self->tile, pos, 1, sc_is_not_by_ticks);
}

static bool has_stalled(search *self, const sc_block_change *change) {
    int cell = sc_cell_at_pos(self->tile, change->action.pos);
    if (cell < 0 || !self->tile->chunks[cell].is_comparable)
        return false;
    if (change->action.kind == SC_ACTION_LANDING)
        return has_vanished(self, change, cell) && !is_disturbed(self, change->pos);
    // A tree sets the distances of the leaves around it, and sends no updates as it does so.
    if (sc_kind_of_change(change) == SC_CHANGE_LEAVES &&
        sc_ticks_depend_on_order(self->ticked, change->pos))
        return false;
    if (!is_over(self, change->action, cell))
        return false;
    self->asked = change->pos;
    self->has_changed = false;
    sc_scratch_level_try(self->level, change->action);
    return self->has_changed && !is_disturbed(self, change->pos) &&
           !is_disturbed(self, change->action.pos);
}

// Whatever lags behind and touches a stalled block is waiting for that one, and so is stalled too.
static void spread(const sc_ticked_tile *ticked, sc_pos first, sc_pos_set *stalled) {
    SC_AUTO sc_positions waiting = {0};
    SC_PUSH(waiting, first);
    while (waiting.count > 0) {
        sc_pos pos = waiting.items[--waiting.count];
        const sc_block_difference *difference = sc_find_difference_at(ticked->tile, pos);
        if (!sc_lags_behind(ticked, pos) || (difference && sc_is_not_by_ticks(difference)) ||
            !sc_pos_set_add(stalled, pos))
            continue;
        SC_EACH_SIDE (side)
            SC_PUSH(waiting, sc_step(pos, side));
    }
}

sc_pos_set sc_find_stalled_blocks(const sc_ticked_tile *ticked) {
    sc_pos_set stalled = {.order = SC_SET_ORDER_INSERTION};
    if (ticked->is_untouched)
        return stalled;
    search self = {.ticked = ticked, .tile = ticked->tile};
    sc_scratch_options options = sc_scratch_options_for(self.tile, &self);
    options.find_chunk = find_chunk;
    options.brightness = harmless_light;
    options.changed = note_change;
    g_autoptr(sc_scratch_level) level = sc_scratch_level_open(&options);
    self.level = level;
    for (int cell = 0; cell < ticked->count; cell++) {
        const sc_ticked_chunk *chunk = &ticked->chunks[cell];
        for (size_t i = 0; self.tile->chunks[cell].is_wanted && i < chunk->changes.count; i++) {
            const sc_block_change *change = &chunk->changes.items[i];
            if (sc_lags_behind(ticked, change->pos) &&
                !sc_pos_set_contains(&stalled, change->pos) && has_stalled(&self, change))
                spread(ticked, change->pos, &stalled);
        }
    }
    return stalled;
}
