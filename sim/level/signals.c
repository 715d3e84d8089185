#include "sim/level/signals.h"

// The loops are unrolled so that each step to a neighbour is a constant.
static inline bool has_a_signal_beside(const sc_state *cell) {
    unsigned any = 0;
#pragma GCC unroll 6
    SC_EACH_SIDE (side) {
        any |= sc_state_traits[cell[sc_cell_stride(side)]].signal;
    }
    return any;
}

static inline int conducted_power(sc_level *level, sc_spot conductor, int power, bool with_wire) {
    if (sc_is_deep_in_section(conductor.pos) && !has_a_signal_beside(conductor.cell))
        return power;
#pragma GCC unroll 6
    SC_EACH_SIDE (side) {
        sc_spot source = sc_spot_beside(level, conductor, side);
        sc_state state = *source.cell;
        if (sc_state_traits[state].signal > power &&
            (with_wire || sc_family_of(state) != SC_FAMILY_REDSTONE_WIRE)) {
            int strong = sc_strong_signal(level, source.pos, state, side);
            power = MAX(power, strong);
        }
    }
    return power;
}

static inline int signal_from(sc_level *level, sc_spot spot, sc_direction side, bool with_wire) {
    sc_state state = *spot.cell;
    if (!sc_state_has(state, SC_IS_CONDUCTOR | SC_IS_SIGNAL_SOURCE | SC_SIGNAL_VARIES) ||
        (!with_wire && sc_family_of(state) == SC_FAMILY_REDSTONE_WIRE))
        return 0;
    int power = sc_signal_through(level, spot.pos, state, side, sc_state_traits[state].weak_sides);
    return sc_state_has(state, SC_IS_CONDUCTOR) ? conducted_power(level, spot, power, with_wire)
                                                : power;
}

int sc_signal_from(sc_level *level, sc_pos pos, sc_direction side) {
    return signal_from(level, sc_spot_at(level, pos), side, true);
}

bool sc_is_powered_but(sc_level *level, sc_pos pos, sc_direction skipped) {
    sc_spot middle = sc_spot_at(level, pos);
#pragma GCC unroll 6
    SC_EACH_SIDE (side) {
        if (side != skipped &&
            signal_from(level, sc_spot_beside(level, middle, side), side, true) > 0)
            return true;
    }
    return false;
}

int sc_power_without_wire(sc_level *level, sc_spot middle) {
    int power = 0;
#pragma GCC unroll 6
    SC_EACH_SIDE (side) {
        int given = signal_from(level, sc_spot_beside(level, middle, side), side, false);
        power = MAX(power, given);
    }
    return power;
}
