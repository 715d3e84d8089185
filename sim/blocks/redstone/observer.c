// An observer gives a pulse of two ticks, two ticks after a shape update from the block that it
// faces. It ignores neighbour updates, and in that differs from a block update detector (BUD).
#include "sim/blocks/redstone/diode.h"

enum { DELAY_TICKS = 2 };

static sc_state update_shape(sc_view *view, sc_shape_change change) {
    if (change.toward == sc_facing(change.state) && !sc_state_is_powered(change.state))
        sc_view_schedule_tick(view, change, DELAY_TICKS);
    return change.state;
}

static void tick(sc_level *level, sc_pos pos, sc_state state) {
    sc_set_block(level, pos, sc_state_with_powered(state, !sc_state_is_powered(state)), 0);
    if (!sc_state_is_powered(state))
        sc_schedule_block(level, pos, state, DELAY_TICKS);
    sc_update_neighbours_in_front(level, pos, state);
}

// An observer that arrives powered, as when a piston moves it in mid-pulse, has no scheduled tick
// to end the pulse. So it turns off at once.
static void on_place(sc_level *level, sc_pos pos, sc_state state, sc_state old) {
    if (sc_same_block(state, old) || !sc_state_is_powered(state) || sc_has_tick(level, pos, state))
        return;
    sc_set_block(level, pos, sc_state_with_powered(state, false), SC_UPDATE_KNOWN_SHAPE);
    sc_update_neighbours_in_front(level, pos, state);
}

static void affect_neighbours_after_removal(sc_level *level, sc_pos pos, sc_state old, bool moved) {
    if (sc_state_is_powered(old) && sc_has_tick(level, pos, old))
        sc_update_neighbours_in_front(level, pos, old);
}

const sc_block_rules sc_observer_rules = {.on_place = on_place,
                                          .affect_neighbours_after_removal =
                                              affect_neighbours_after_removal,
                                          .update_shape = update_shape,
                                          .watched_side = sc_facing,
                                          .tick = tick};
