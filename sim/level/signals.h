// Reading redstone power. A side is the direction from the receiver to the block that is asked.
#pragma once

#include "sim/level/reads.h"

enum { SC_FULL_POWER = 15 };

// What a block itself gives to one of `sides`, which are its weak or its strong ones.
static inline int sc_signal_through(sc_level *level, sc_pos pos, sc_state state, sc_direction side,
                                    unsigned sides) {
    if (!(sides >> side & 1))
        return 0;
    return sc_state_has(state, SC_SIGNAL_VARIES)
               ? sc_rules_of(level, state)->signal(level, pos, state, side)
               : sc_state_traits[state].signal;
}

static inline int sc_strong_signal(sc_level *level, sc_pos pos, sc_state state, sc_direction side) {
    return sc_signal_through(level, pos, state, side, sc_state_traits[state].strong_sides);
}

// The block's own signal, or the strong power that it conducts.
int sc_signal_from(sc_level *level, sc_pos pos, sc_direction side);

// Whether the neighbour on that side gives any.
static inline bool sc_is_powered_from(sc_level *level, sc_pos pos, sc_direction side) {
    return sc_signal_from(level, sc_step(pos, side), side) > 0;
}

bool sc_is_powered_but(sc_level *level, sc_pos pos, sc_direction skipped);

static inline bool sc_is_powered(sc_level *level, sc_pos pos) {
    return sc_is_powered_but(level, pos, SC_DIRECTIONS);
}

// The most that any neighbour gives, were there no dust. Dust reads its power this way.
int sc_power_without_wire(sc_level *level, sc_spot middle);
