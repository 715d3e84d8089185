// A repeater passes its input on at full power after a delay of 2, 4, 6 or 8 game ticks, and
// extends a shorter pulse to that length. A powered diode that points into its side locks it.
#include "sim/blocks/redstone/diode.h"

static int32_t delay_ticks(sc_state state) {
    return 2 * (sc_state_get(state, SC_PROPERTY_DELAY) + 1);
}

static bool is_locked_from(sc_view *view, sc_pos pos, sc_direction side) {
    sc_state neighbour = sc_view_beside(view, pos, side);
    return sc_is_diode(neighbour) && view->strong_signal(view, sc_step(pos, side), side) > 0;
}

static bool is_locked(sc_view *view, sc_pos pos, sc_state state) {
    sc_direction side = sc_clockwise(sc_facing(state));
    return is_locked_from(view, pos, side) || is_locked_from(view, pos, sc_opposite(side));
}

// The `locked` property only shows the lock. The rules below ask the neighbours each time.
static sc_state update_shape(sc_view *view, sc_shape_change change) {
    if (change.toward == SC_DOWN &&
        !sc_has_support_type(sc_changed_support(view, change), SC_SUPPORT_RIGID_UP))
        return SC_AIR;
    if (sc_same_axis(change.toward, sc_facing(change.state)))
        return change.state;
    return sc_state_with_flag(change.state, SC_PROPERTY_LOCKED,
                              is_locked(view, change.pos, change.state));
}

// A repeater that faces into another diode ticks first, then one that is turning off, and then one
// that is turning on.
static int32_t tick_priority(sc_level *level, sc_pos pos, sc_state state) {
    if (sc_diode_should_prioritise(level, pos, state))
        return SC_TICK_PRIORITY_EXTREMELY_HIGH;
    return sc_state_is_powered(state) ? SC_TICK_PRIORITY_VERY_HIGH : SC_TICK_PRIORITY_HIGH;
}

static void neighbour_changed(sc_level *level, sc_pos pos, sc_state state, sc_block source) {
    bool is_on = sc_state_is_powered(state);
    if (!sc_diode_check_support(level, pos, state) ||
        is_on == (sc_diode_input(level, pos, state) > 0) || is_locked(&level->view, pos, state) ||
        sc_will_tick_this_tick(level, pos, state))
        return;
    sc_schedule_tick(level, SC_BLOCK_TICKS, pos, SC_BLOCK_REPEATER, delay_ticks(state),
                     tick_priority(level, pos, state));
}

static void tick(sc_level *level, sc_pos pos, sc_state state) {
    bool is_on = sc_state_is_powered(state), has_input = sc_diode_input(level, pos, state) > 0;
    if ((is_on && has_input) || is_locked(&level->view, pos, state))
        return;
    sc_set_block(level, pos, sc_state_with_powered(state, !is_on), 0);
    // Pulse extension: it has turned on although its input has already ended, so it schedules its
    // own turning off.
    if (!is_on && !has_input)
        sc_schedule_tick(level, SC_BLOCK_TICKS, pos, SC_BLOCK_REPEATER, delay_ticks(state),
                         SC_TICK_PRIORITY_VERY_HIGH);
}

static bool use(sc_level *level, const sc_click *click, sc_state state) {
    if (!sc_may_build(click))
        return false;
    sc_set_block(
        level, click->pos,
        sc_state_with(state, SC_PROPERTY_DELAY, (sc_state_get(state, SC_PROPERTY_DELAY) + 1) % 4),
        SC_UPDATE_NEIGHBOURS);
    return true;
}

static void set_placed_by(sc_level *level, sc_pos pos, sc_state state) {
    if (sc_diode_input(level, pos, state) > 0)
        sc_schedule_block(level, pos, state, 1);
}

const sc_block_rules sc_repeater_rules = {.on_place = sc_diode_placed,
                                          .affect_neighbours_after_removal = sc_diode_removed,
                                          .neighbour_changed = neighbour_changed,
                                          .ignores_repeated_update = true,
                                          .update_shape = update_shape,
                                          .can_survive = sc_diode_survives,
                                          .tick = tick,
                                          .use = use,
                                          .set_placed_by = set_placed_by};
