// The head of an extended piston. It breaks without its base, breaks the base when it is removed,
// and passes its neighbour updates on to the base.
#include "sim/blocks/pistons/moving_piston.h"

static bool is_base_of(sc_state head, sc_state base) {
    sc_block wanted = sc_state_get(head, SC_PROPERTY_TYPE) == SC_STICKY_PISTON
                          ? SC_BLOCK_STICKY_PISTON
                          : SC_BLOCK_PISTON;
    return sc_state_is(base, wanted) && sc_state_test(base, SC_PROPERTY_EXTENDED) &&
           sc_facing(base) == sc_facing(head);
}

static bool can_survive(sc_view *view, sc_pos pos, sc_state state) {
    sc_state base = sc_view_beside(view, pos, sc_opposite(sc_facing(state)));
    return is_base_of(state, base) ||
           (sc_family_of(base) == SC_FAMILY_MOVING_PISTON && sc_facing(base) == sc_facing(state));
}

static sc_direction base_side(sc_state head) {
    return sc_opposite(sc_facing(head));
}

static sc_state update_shape(sc_view *view, sc_shape_change change) {
    return change.toward != base_side(change.state) || can_survive(view, change.pos, change.state)
               ? change.state
               : SC_AIR;
}

static void affect_neighbours_after_removal(sc_level *level, sc_pos pos, sc_state old, bool moved) {
    sc_pos base = sc_step(pos, sc_opposite(sc_facing(old)));
    if (is_base_of(old, sc_get_block(level, base)))
        sc_destroy_block(level, base, true);
}

static void neighbour_changed(sc_level *level, sc_pos pos, sc_state state, sc_block source) {
    if (can_survive(&level->view, pos, state))
        sc_update_block(level, sc_step(pos, sc_opposite(sc_facing(state))), source);
}

const sc_block_rules sc_piston_head_rules = {.affect_neighbours_after_removal =
                                                 affect_neighbours_after_removal,
                                             .neighbour_changed = neighbour_changed,
                                             .update_shape = update_shape,
                                             .watched_side = base_side,
                                             .can_survive = can_survive};
