// Reading redstone power (the game's SignalGetter).
//
// A block gives a weak signal to the components beside it. It may also give a strong (direct)
// signal, which a conductor such as stone passes on to all of its own neighbours. Throughout, a
// side is the direction from the receiver to the block that is asked.
#pragma once

#include "sim/level/reads.h"

// The strongest signal.
enum { SC_FULL_POWER = 15 };

// Returns the block's own signal if `side` is in the mask `sides`, which holds its weak or its
// strong sides. Otherwise it returns 0.
static inline int sc_signal_through(sc_level *level, sc_pos pos, sc_state state, sc_direction side,
                                    unsigned sides) {
    if (!(sides >> side & 1))
        return 0;
    return sc_state_has(state, SC_SIGNAL_VARIES)
               ? sc_rules_of(level, state)->signal(level, pos, state, side)
               : sc_state_traits[state].signal;
}

// Returns the strong signal that the block gives (the game's getDirectSignal).
static inline int sc_strong_signal(sc_level *level, sc_pos pos, sc_state state, sc_direction side) {
    return sc_signal_through(level, pos, state, side, sc_state_traits[state].strong_sides);
}

// Returns the block's own signal or, if greater, the strong signal that it conducts (the game's
// getSignal).
int sc_signal_from(sc_level *level, sc_pos pos, sc_direction side);

// Returns whether the neighbour on that side gives any signal.
static inline bool sc_is_powered_from(sc_level *level, sc_pos pos, sc_direction side) {
    return sc_signal_from(level, sc_step(pos, side), side) > 0;
}

// Returns whether any neighbour gives a signal, leaving out the one on the side `skipped`.
bool sc_is_powered_except(sc_level *level, sc_pos pos, sc_direction skipped);

// Returns whether any neighbour gives a signal (the game's hasNeighborSignal).
static inline bool sc_is_powered(sc_level *level, sc_pos pos) {
    return sc_is_powered_except(level, pos, SC_DIRECTIONS);
}

// Returns the strongest signal from any neighbour, with all redstone wire taken as unpowered. Wire
// reads its input this way, so that it cannot power itself through a conductor.
int sc_power_without_wire(sc_level *level, sc_block_cursor centre);
