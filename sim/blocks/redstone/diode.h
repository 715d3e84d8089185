// What repeaters, comparators and observers share. Each faces its input.
#pragma once

#include "sim/blocks/redstone/redstone_wire.h"

// Tick priorities.
enum { SC_EXTREMELY_HIGH = -3, SC_VERY_HIGH, SC_HIGH, SC_NORMAL };

static inline bool sc_is_diode(sc_state state) {
    return sc_family_of(state) == SC_FAMILY_REPEATER || sc_family_of(state) == SC_FAMILY_COMPARATOR;
}

// Updates the block that it powers, and that block's other neighbours.
static inline void sc_update_output(sc_level *level, sc_pos pos, sc_state state) {
    sc_pos front = sc_step(pos, sc_opposite(sc_facing(state)));
    sc_update_block(level, front, sc_state_block[state]);
    sc_update_neighbours_but(level, front, sc_state_block[state], sc_facing(state));
}

static inline int sc_diode_input(sc_level *level, sc_pos pos, sc_state state) {
    sc_pos behind = sc_step(pos, sc_facing(state));
    int power = sc_signal_from(level, behind, sc_facing(state)),
        dust = sc_wire_power(sc_get_block(level, behind));
    return MAX(power, dust);
}

// Whether it feeds the back or the side of another diode, which makes its tick come sooner.
static inline bool sc_feeds_a_diode(sc_level *level, sc_pos pos, sc_state state) {
    sc_direction out = sc_opposite(sc_facing(state));
    sc_state front = sc_get_beside(level, pos, out);
    return sc_is_diode(front) && sc_facing(front) != out;
}

bool sc_diode_survives(sc_view *view, sc_pos pos, sc_state state);
void sc_diode_placed(sc_level *level, sc_pos pos, sc_state state, sc_state old);
void sc_diode_removed(sc_level *level, sc_pos pos, sc_state old, bool moved);

// False, once it has dropped, if it has lost its support.
bool sc_diode_stays(sc_level *level, sc_pos pos, sc_state state);
