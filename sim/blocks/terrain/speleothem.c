// Dripstone and sulfur spikes taper to a tip. Unsupported, one that hangs falls and one that stands
// breaks.
#include "sim/blocks/terrain/speleothem.h"

#include "sim/blocks/terrain/falling.h"

static bool continues(sc_state state, sc_state other) {
    return sc_same_block(state, other) && sc_pointing(other) == sc_pointing(state);
}

static bool can_survive(sc_view *view, sc_pos pos, sc_state state) {
    sc_state root = sc_view_beside(view, pos, sc_opposite(sc_pointing(state)));
    return sc_face_sturdy(root, sc_pointing(state)) || continues(state, root);
}

static int fitted_thickness(sc_view *view, sc_pos pos, sc_state state) {
    sc_state next = sc_view_beside(view, pos, sc_pointing(state));
    if (!continues(state, next))
        return sc_same_block(state, next) &&
                       (sc_thickness(state) == SC_MERGED_TIP || sc_thickness(next) == SC_MERGED_TIP)
                   ? SC_MERGED_TIP
                   : SC_TIP;
    if (sc_thickness(next) <= SC_TIP)
        return SC_FRUSTUM;
    return continues(state, sc_view_beside(view, pos, sc_opposite(sc_pointing(state))))
               ? SC_SPIKE_MIDDLE
               : SC_SPIKE_BASE;
}

static sc_state update_shape(sc_view *view, sc_shape_change change) {
    bool hangs = sc_pointing(change.state) == SC_DOWN;
    if (sc_is_horizontal(change.toward) ||
        (hangs && view->has_tick(view, change.pos, change.state)))
        return change.state;
    if (change.toward == sc_pointing(change.state) || can_survive(view, change.pos, change.state))
        return sc_state_with(change.state, SC_PROPERTY_THICKNESS,
                             fitted_thickness(view, change.pos, change.state));
    sc_view_schedule(view, change, hangs ? 2 : 1);
    return change.state;
}

static void tick(sc_level *level, sc_pos pos, sc_state state) {
    if (sc_pointing(state) == SC_UP) {
        sc_break_if_unsupported(level, pos, state);
        return;
    }
    for (sc_state part = state; continues(state, part); part = sc_get_block(level, pos)) {
        sc_start_falling(level, pos, part);
        if (sc_thickness(part) <= SC_TIP)
            break;
        pos.y--;
    }
}

const sc_block_rules sc_speleothem_rules = {
    .update_shape = update_shape, .can_survive = can_survive, .tick = tick};
