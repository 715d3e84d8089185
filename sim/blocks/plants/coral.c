// Living coral dies 60 to 99 ticks after it has no water in or beside it.
//
// Unverified: no capture of the game checks coral's dying. The evidence is this project's tests
// alone.
#include "sim/blocks/families.h"

enum { MIN_DELAY_TICKS = 60, DELAY_SPREAD_TICKS = 40, COLOURS = 5 };

static bool is_dying(sc_view *view, sc_pos pos, sc_state state) {
    bool is_wet = sc_state_has(state, SC_HAS_FLUID);
    SC_EACH_SIDE (side) {
        is_wet |= sc_state_fluid[sc_view_beside(view, pos, side)].kind == SC_WATER;
    }
    return !is_wet && !g_str_has_prefix(sc_state_info(state)->name, "dead_");
}

static void check_water(sc_view *view, sc_pos pos, sc_state state) {
    if (is_dying(view, pos, state))
        view->schedule(view, SC_BLOCK_TICKS, pos, sc_state_block[state],
                       MIN_DELAY_TICKS + sc_random_below(view->random, DELAY_SPREAD_TICKS));
}

static bool can_survive(sc_view *view, sc_pos pos, sc_state state) {
    return sc_state_has(state, SC_IS_FULL_CUBE) ||
           sc_has_sturdy_support(view, pos, sc_opposite(sc_facing(state)));
}

static sc_state update_shape(sc_view *view, sc_shape_change change) {
    if (sc_opposite(change.toward) == sc_facing(change.state) &&
        !can_survive(view, change.pos, change.state))
        return SC_AIR;
    check_water(view, change.pos, change.state);
    return change.state;
}

static void on_place(sc_level *level, sc_pos pos, sc_state state, sc_state old) {
    if (!sc_state_has(state, SC_IS_FULL_CUBE))
        check_water(&level->view, pos, state);
}

// The table lists the five dead blocks of each form just before the five living ones.
static void tick(sc_level *level, sc_pos pos, sc_state state) {
    if (is_dying(&level->view, pos, state))
        sc_set_block(level, pos, sc_state_as(state, sc_state_block[state] - COLOURS), 0);
}

const sc_block_rules sc_coral_rules = {
    .on_place = on_place, .update_shape = update_shape, .can_survive = can_survive, .tick = tick};
