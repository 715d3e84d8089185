// Pale hanging moss hangs from a block or from more moss, and its lowest block is the tip.
//
// Unverified: no capture of the game checks this shape in a ticking world. At most, this project's
// own tests do.
#include "sim/blocks/families.h"

static bool can_survive(sc_view *view, sc_pos pos, sc_state state) {
    sc_state above = sc_view_beside(view, pos, SC_UP);
    return sc_same_block(above, state) || sc_can_attach_to(above, SC_UP);
}

static sc_state update_shape(sc_view *view, sc_shape_change change) {
    if (!can_survive(view, change.pos, change.state))
        sc_view_schedule_tick(view, change, 1);
    return sc_state_with_flag(
        change.state, SC_PROPERTY_TIP,
        !sc_same_block(sc_view_beside(view, change.pos, SC_DOWN), change.state));
}

const sc_block_rules sc_hanging_moss_rules = {
    .update_shape = update_shape, .can_survive = can_survive, .tick = sc_break_if_unsupported};
