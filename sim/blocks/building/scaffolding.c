// Scaffolding reaches up to six blocks sideways from a column that stands on something. Each block
// works out its distance one tick after a neighbour changes.
//
// Unverified: no capture of the game checks scaffolding. The evidence is this project's tests
// alone.
#include "sim/blocks/terrain/falling.h"

// The `distance` at which scaffolding cannot stand.
enum { TOO_FAR = 7 };

sc_state sc_scaffolding_with_distance(sc_view *view, sc_pos pos, sc_state state) {
    sc_state below = sc_view_beside(view, pos, SC_DOWN);
    bool is_stacked = sc_same_block(below, state);
    int distance = TOO_FAR;
    if (is_stacked)
        distance = sc_state_get(below, SC_PROPERTY_DISTANCE);
    else if (sc_has_sturdy_support(view, pos, SC_DOWN))
        distance = 0;
    SC_EACH_HORIZONTAL (side) {
        sc_state neighbour = sc_view_beside(view, pos, side);
        if (sc_same_block(neighbour, state))
            distance = MIN(distance, sc_state_get(neighbour, SC_PROPERTY_DISTANCE) + 1);
    }
    return sc_state_with_flag(sc_state_with(state, SC_PROPERTY_DISTANCE, distance),
                              SC_PROPERTY_BOTTOM, distance > 0 && !is_stacked);
}

static bool can_survive(sc_view *view, sc_pos pos, sc_state state) {
    return sc_state_get(sc_scaffolding_with_distance(view, pos, state), SC_PROPERTY_DISTANCE) <
           TOO_FAR;
}

static void on_place(sc_level *level, sc_pos pos, sc_state state, sc_state old) {
    sc_schedule_block(level, pos, state, 1);
}

static sc_state update_shape(sc_view *view, sc_shape_change change) {
    sc_view_schedule_tick(view, change, 1);
    return change.state;
}

// Scaffolding that was placed too far out falls, and scaffolding that loses its support breaks.
static void tick(sc_level *level, sc_pos pos, sc_state state) {
    sc_state fitted = sc_scaffolding_with_distance(&level->view, pos, state);
    if (sc_state_get(fitted, SC_PROPERTY_DISTANCE) < TOO_FAR)
        sc_set_block(level, pos, fitted, SC_UPDATE_NEIGHBOURS);
    else if (sc_state_get(state, SC_PROPERTY_DISTANCE) == TOO_FAR)
        sc_start_falling(level, pos, fitted);
    else
        sc_destroy_block(level, pos, true);
}

const sc_block_rules sc_scaffolding_rules = {
    .on_place = on_place, .update_shape = update_shape, .can_survive = can_survive, .tick = tick};
