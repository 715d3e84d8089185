// Two differences must not vouch for each other, as the halves of a missing tall flower would. So
// while a block is asked about, each neighbour that is neither answered nor given has its generated
// state. A block is asked about again whenever a neighbour turns out to be given.
#include "goldens/saves/ticks/given_states.h"

#include "sim/blocks/families.h"

// The search of one tile.
typedef struct {
    const sc_ticked_tile *ticked;
    const sc_tile *tile;
    sc_scratch_level *level; // has the save's blocks
    sc_pos_set given;
    sc_positions waiting;
} search;

static const sc_chunk *find_chunk(void *context, sc_chunk_pos pos) {
    return sc_best_known_chunk(((search *)context)->tile, pos);
}

static int brightness(void *context, sc_pos pos) {
    return sc_saved_brightness(((search *)context)->tile, pos);
}

static bool falls(sc_state state) {
    return sc_family_of(state) == SC_FAMILY_FALLING;
}

static sc_state thinnest_flow(sc_fluid_kind kind) {
    return sc_fluid_block((sc_fluid){.kind = kind, .amount = 1});
}

bool sc_find_other_end_of_fall(const sc_tile *tile, sc_pos pos, sc_direction way, sc_pos *found) {
    const sc_chunk *saved = sc_tile_chunk_at(tile, sc_chunk_of(pos))->saved;
    for (pos = sc_step(pos, way); sc_chunk_contains_y(saved, pos.y); pos = sc_step(pos, way)) {
        sc_state state = sc_known_state(sc_chunk_get(saved, pos.x, pos.y, pos.z));
        if (sc_state_has(state, SC_BLOCKS_MOTION) && !falls(state))
            return false;
        const sc_block_difference *difference = sc_find_difference_at(tile, pos);
        if (difference && (sc_state_has(difference->generated, SC_BLOCKS_MOTION) ||
                           (way == SC_DOWN && falls(state)))) {
            *found = pos;
            return true;
        }
    }
    return false;
}

static bool is_open(const search *self, const sc_block_difference *difference, sc_pos pos) {
    return difference && difference->answer == SC_UNANSWERED &&
           !sc_pos_set_contains(&self->given, pos);
}

// Leaves need no such care. A distance is one more than a neighbour's, so it leads back to a log.
static void show_open_neighbours(const search *self, sc_pos pos, bool as_generated) {
    SC_EACH_SIDE (side) {
        sc_pos next = sc_step(pos, side);
        const sc_block_difference *other = sc_find_difference_at(self->tile, next);
        if (!is_open(self, other, next))
            continue;
        sc_state saved = sc_known_state(other->saved);
        if (sc_family_of(saved) != SC_FAMILY_LEAVES || !sc_same_block(saved, other->generated))
            sc_scratch_level_put(self->level, next, as_generated ? other->generated : saved);
    }
}

static bool has_had_fluid(const sc_block_difference *difference) {
    sc_state saved = sc_known_state(difference->saved);
    return difference->answer != SC_UNANSWERED &&
           (sc_family_of(saved) == SC_FAMILY_LIQUID || sc_state_is(saved, SC_BLOCK_OBSIDIAN) ||
            sc_state_is(saved, SC_BLOCK_COBBLESTONE) ||
            (saved == SC_AIR && sc_state_is(difference->generated, SC_BLOCK_CAVE_AIR)));
}

// A level or a distance need not agree with the neighbours' if a tick is about to change it, or if
// one of those neighbours is not known.
static bool may_be_any(const search *self, sc_pos pos, sc_tick_kind kind) {
    return sc_is_waiting(self->ticked, pos, kind) || sc_borders_on_unknown(self->ticked, pos);
}

// Tells whether fluid would turn an empty place into the saved state.
static bool fluid_gives(const search *self, sc_pos pos, sc_state saved) {
    if (sc_state_is(saved, SC_BLOCK_STONE))
        return sc_state_is(sc_scratch_level_get(self->level, sc_above(pos)), SC_BLOCK_LAVA);
    if (sc_state_is(saved, SC_BLOCK_COBBLESTONE))
        return sc_scratch_level_settle(self->level, pos, thinnest_flow(SC_LAVA)) == saved;
    if (!sc_is_liquid_block(saved))
        return false;
    sc_fluid fluid = sc_state_fluid[saved];
    if (!fluid.source && may_be_any(self, pos, SC_FLUID_TICKS))
        return true;
    return sc_scratch_level_settle(self->level, pos, thinnest_flow(fluid.kind)) == saved;
}

static bool has_fallen(const search *self, sc_pos pos, sc_state generated) {
    sc_pos below;
    if (!falls(generated) || !sc_find_other_end_of_fall(self->tile, pos, SC_DOWN, &below))
        return false;
    const sc_block_difference *end = sc_find_difference_at(self->tile, below);
    return !is_open(self, end, below) || !sc_state_has(end->generated, SC_BLOCKS_MOTION);
}

static bool has_landed(const search *self, sc_pos pos, sc_state saved) {
    sc_pos above;
    return falls(saved) && sc_find_other_end_of_fall(self->tile, pos, SC_UP, &above) &&
           !is_open(self, sc_find_difference_at(self->tile, above), above);
}

// The generated block may first change, break or fall. Then something may take its place.
static bool rules_give(const search *self, sc_pos pos, sc_state generated, sc_state saved) {
    sc_state left = has_fallen(self, pos, generated)
                        ? SC_AIR
                        : sc_scratch_level_settle(self->level, pos, generated);
    if (sc_is_same_outcome(generated, left, saved))
        return true;
    if (sc_same_block(left, saved) && sc_family_of(saved) == SC_FAMILY_LEAVES &&
        may_be_any(self, pos, SC_BLOCK_TICKS))
        left = sc_state_with(left, SC_PROPERTY_DISTANCE, sc_state_get(saved, SC_PROPERTY_DISTANCE));
    if (sc_state_with_flag(left, SC_PROPERTY_WATERLOGGED, true) == saved && left != saved)
        return fluid_gives(self, pos, sc_default_state(SC_BLOCK_WATER));
    if (left == saved || (sc_state_has(left, SC_IS_REPLACEABLE) && has_landed(self, pos, saved)))
        return true;
    if (sc_state_has(left, SC_BLOCKS_MOTION) || sc_state_fluid[left].source)
        return left == sc_default_state(SC_BLOCK_WATER) && sc_state_is(saved, SC_BLOCK_STONE) &&
               fluid_gives(self, pos, saved);
    // Fluid that has come and gone leaves plain air.
    if (saved == SC_AIR)
        return sc_has_difference_near(self->tile, pos, 1, has_had_fluid);
    return fluid_gives(self, pos, saved);
}

// A block can have changed only in a chunk that was post-processed, or just over its border.
static bool may_have_changed(const sc_ticked_tile *ticked, sc_pos pos, sc_state generated) {
    sc_tick_stage stage = sc_stage_at(ticked, pos);
    if (sc_family_of(generated) == SC_FAMILY_LEAVES || falls(generated))
        return stage == SC_TICKED;
    SC_EACH_HORIZONTAL (side)
        if (sc_stage_at(ticked, sc_step(pos, side)) != SC_UNPROCESSED)
            return true;
    return false;
}

// This spares the engine most differences, which are those between two features.
static bool is_worth_asking(sc_state generated, sc_state saved) {
    if (sc_family_of(generated) == SC_FAMILY_INERT && !sc_state_has(generated, SC_IS_AIR))
        return sc_same_block(generated, saved);
    if (sc_family_of(generated) == SC_FAMILY_LEAVES ||
        sc_family_of(generated) == SC_FAMILY_BUBBLE_SOURCE)
        return sc_same_block(generated, saved);
    return !sc_state_has(generated, SC_IS_AIR) || saved == SC_AIR || sc_is_liquid_block(saved) ||
           falls(saved) || sc_is_solidified_lava(saved);
}

static void ask(search *self, sc_pos pos) {
    const sc_block_difference *difference = sc_find_difference_at(self->tile, pos);
    if (!is_open(self, difference, pos) || difference->saved >= SC_STATE_COUNT ||
        !is_worth_asking(difference->generated, difference->saved) ||
        !may_have_changed(self->ticked, pos, difference->generated))
        return;
    show_open_neighbours(self, pos, true);
    bool is_given = rules_give(self, pos, difference->generated, difference->saved);
    show_open_neighbours(self, pos, false);
    if (!is_given)
        return;
    sc_pos_set_add(&self->given, pos);
    SC_EACH_SIDE (side)
        SC_PUSH(self->waiting, sc_step(pos, side));
    sc_pos other;
    for (sc_direction way = SC_DOWN; way <= SC_UP && falls(difference->generated); way++)
        for (other = pos; sc_find_other_end_of_fall(self->tile, other, way, &other);)
            SC_PUSH(self->waiting, other);
}

sc_pos_set sc_find_given_states(const sc_ticked_tile *ticked) {
    const sc_tile *tile = ticked->tile;
    search self = {.ticked = ticked, .tile = tile, .given = {.order = SC_SET_ORDER_INSERTION}};
    sc_scratch_options options = sc_scratch_options_for(tile, &self);
    options.find_chunk = find_chunk;
    options.brightness = brightness;
    g_autoptr(sc_scratch_level) level = sc_scratch_level_open(&options);
    self.level = level;
    for (int cell = 0; cell < tile->count; cell++) {
        SC_EACH_UNANSWERED (difference, &tile->chunks[cell]) {
            ask(&self, sc_pos_at_index(tile->chunks[cell].saved, difference->at));
            while (self.waiting.count > 0)
                ask(&self, self.waiting.items[--self.waiting.count]);
        }
    }
    SC_LIST_FREE(self.waiting);
    return self.given;
}
