// Stairs turn a corner where they meet other stairs at a right angle.
//
// Unverified: no capture of the game checks these shapes in a ticking world. The evidence is this
// project's tests alone.
#include "sim/blocks/families.h"

// The values of `shape`.
enum { STRAIGHT, INNER_LEFT, INNER_RIGHT, OUTER_LEFT, OUTER_RIGHT };

static bool is_level_with(sc_state stairs, sc_state other) {
    return sc_family_of(other) == SC_FAMILY_STAIRS &&
           sc_state_get(other, SC_PROPERTY_HALF) == sc_state_get(stairs, SC_PROPERTY_HALF);
}

// An outer corner is made with the stairs at the high side, an inner one with those at the low.
static int corner_shape(sc_view *view, sc_pos pos, sc_state state, bool outer) {
    sc_direction facing = sc_facing(state);
    sc_state other = sc_view_get(view, sc_step(pos, outer ? facing : sc_opposite(facing)));
    if (!is_level_with(state, other) || sc_same_axis(sc_facing(other), facing))
        return STRAIGHT;
    // A straight run that goes on past the corner stays straight.
    sc_direction turn = sc_facing(other);
    sc_state next = sc_view_get(view, sc_step(pos, outer ? sc_opposite(turn) : turn));
    if (is_level_with(state, next) && sc_facing(next) == facing)
        return STRAIGHT;
    if (turn == sc_anticlockwise(facing))
        return outer ? OUTER_LEFT : INNER_LEFT;
    return outer ? OUTER_RIGHT : INNER_RIGHT;
}

static sc_state update_shape(sc_view *view, sc_shape_change change) {
    if (!sc_is_horizontal(change.toward))
        return change.state;
    int shape = corner_shape(view, change.pos, change.state, true);
    return sc_state_with(change.state, SC_PROPERTY_SHAPE,
                         shape != STRAIGHT ? shape
                                           : corner_shape(view, change.pos, change.state, false));
}

const sc_block_rules sc_stairs_rules = {.update_shape = update_shape};
