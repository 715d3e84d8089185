// The hooks that repeaters and comparators share.
#include "sim/blocks/redstone/diode.h"

bool sc_diode_survives(sc_view *view, sc_pos pos, sc_state state) {
    return sc_has_support_type(sc_support_beside(view, pos, SC_DOWN), SC_SUPPORT_RIGID_UP);
}

void sc_diode_placed(sc_level *level, sc_pos pos, sc_state state, sc_state old) {
    sc_update_neighbours_in_front(level, pos, state);
}

void sc_diode_removed(sc_level *level, sc_pos pos, sc_state old, bool moved) {
    if (!moved)
        sc_update_neighbours_in_front(level, pos, old);
}

bool sc_diode_check_support(sc_level *level, sc_pos pos, sc_state state) {
    if (!sc_same_block(sc_get_block(level, pos), state))
        return false;
    if (sc_has_support_type(
            sc_as_support(&level->view, sc_below(pos), sc_get_beside(level, pos, SC_DOWN)),
            SC_SUPPORT_RIGID_UP))
        return true;
    sc_pop_off(level, pos, state);
    sc_update_two_deep(level, pos, sc_state_block[state]);
    return false;
}
