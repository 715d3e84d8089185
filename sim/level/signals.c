// This is a hot path. The loops over the sides are unrolled so that each step to a neighbour is a
// constant.
#include "sim/level/signals.h"

// Returns whether any neighbour could give a signal. The block must be deep in its section.
static inline bool has_a_signal_beside(const sc_state *cell) {
    unsigned any = 0;
#pragma GCC unroll 6
    SC_EACH_SIDE (side) {
        any |= sc_state_traits[cell[sc_cell_stride(side)]].signal;
    }
    return any;
}

// Returns the greater of `power` and the strongest strong signal that goes into the conductor.
static inline int conducted_power(sc_level *level, sc_block_cursor conductor, int power,
                                  bool with_wire) {
    if (sc_is_deep_in_section(conductor.pos) && !has_a_signal_beside(conductor.cell))
        return power;
#pragma GCC unroll 6
    SC_EACH_SIDE (side) {
        sc_block_cursor source = sc_cursor_beside(level, conductor, side);
        sc_state state = *source.cell;
        if (sc_state_traits[state].signal > power &&
            (with_wire || sc_family_of(state) != SC_FAMILY_REDSTONE_WIRE)) {
            int strong = sc_strong_signal(level, source.pos, state, side);
            power = MAX(power, strong);
        }
    }
    return power;
}

static inline int signal_from(sc_level *level, sc_block_cursor block, sc_direction side,
                              bool with_wire) {
    sc_state state = *block.cell;
    if (!sc_state_has(state, SC_IS_CONDUCTOR | SC_IS_SIGNAL_SOURCE | SC_SIGNAL_VARIES) ||
        (!with_wire && sc_family_of(state) == SC_FAMILY_REDSTONE_WIRE))
        return 0;
    int power = sc_signal_through(level, block.pos, state, side, sc_state_traits[state].weak_sides);
    return sc_state_has(state, SC_IS_CONDUCTOR) ? conducted_power(level, block, power, with_wire)
                                                : power;
}

int sc_signal_from(sc_level *level, sc_pos pos, sc_direction side) {
    return signal_from(level, sc_cursor_at(level, pos), side, true);
}

bool sc_is_powered_except(sc_level *level, sc_pos pos, sc_direction skipped) {
    sc_block_cursor centre = sc_cursor_at(level, pos);
#pragma GCC unroll 6
    SC_EACH_SIDE (side) {
        if (side != skipped &&
            signal_from(level, sc_cursor_beside(level, centre, side), side, true) > 0)
            return true;
    }
    return false;
}

int sc_power_without_wire(sc_level *level, sc_block_cursor centre) {
    int power = 0;
#pragma GCC unroll 6
    SC_EACH_SIDE (side) {
        int given = signal_from(level, sc_cursor_beside(level, centre, side), side, false);
        power = MAX(power, given);
    }
    return power;
}
