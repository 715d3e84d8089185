#include "sim/world/view.h"

// Rules ask only so as not to schedule twice, and repeated ticks are dropped later.
bool sc_static_view_has_tick(sc_view *view, sc_pos pos, sc_state state) {
    return false;
}

int sc_static_view_signal(sc_view *view, sc_pos pos, sc_direction side) {
    const sc_traits *traits = &sc_state_traits[sc_view_get(view, pos)];
    return traits->strong_sides >> side & 1 ? traits->signal : 0;
}

sc_state sc_static_view_support(sc_view *view, sc_pos pos) {
    return SC_AIR;
}
