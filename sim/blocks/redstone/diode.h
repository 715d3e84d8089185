// What the diodes, repeaters and comparators, have in common. Observers send their output in the
// same way. The `facing` of all three points to the input, and the output is on the opposite side.
#pragma once

#include "sim/blocks/redstone/redstone_wire.h"

// The game's TickPriority. Of the scheduled ticks that are due in one game tick, those with the
// lowest number run first.
enum {
    SC_TICK_PRIORITY_EXTREMELY_HIGH = -3,
    SC_TICK_PRIORITY_VERY_HIGH,
    SC_TICK_PRIORITY_HIGH,
    SC_TICK_PRIORITY_NORMAL
};

// Returns whether the block is a repeater or a comparator.
static inline bool sc_is_diode(sc_state state) {
    return sc_family_of(state) == SC_FAMILY_REPEATER || sc_family_of(state) == SC_FAMILY_COMPARATOR;
}

// Updates the block in front, which the diode powers strongly, and then that block's neighbours
// other than the diode.
static inline void sc_update_neighbours_in_front(sc_level *level, sc_pos pos, sc_state state) {
    sc_pos front = sc_step(pos, sc_opposite(sc_facing(state)));
    sc_update_block(level, front, sc_state_block[state]);
    sc_update_neighbours_except(level, front, sc_state_block[state], sc_facing(state));
}

// Returns the power that enters from behind. Redstone wire there counts whichever way it points.
static inline int sc_diode_input(sc_level *level, sc_pos pos, sc_state state) {
    sc_pos behind = sc_step(pos, sc_facing(state));
    int power = sc_signal_from(level, behind, sc_facing(state)),
        wire_power = sc_wire_power(sc_get_block(level, behind));
    return MAX(power, wire_power);
}

// Returns whether the output enters the back or the side of another diode. The game gives such a
// diode's scheduled tick a higher priority.
static inline bool sc_diode_should_prioritise(sc_level *level, sc_pos pos, sc_state state) {
    sc_direction out = sc_opposite(sc_facing(state));
    sc_state front = sc_get_beside(level, pos, out);
    return sc_is_diode(front) && sc_facing(front) != out;
}

// Returns the signal that a comparator would give after an update.
int sc_comparator_output(sc_level *level, sc_pos pos, sc_state state);

// The `can_survive`, `on_place` and `affect_neighbours_after_removal` hooks of both diodes.
bool sc_diode_survives(sc_view *view, sc_pos pos, sc_state state);
void sc_diode_placed(sc_level *level, sc_pos pos, sc_state state, sc_state old);
void sc_diode_removed(sc_level *level, sc_pos pos, sc_state old, bool moved);

// Starts a diode's neighbour update. Returns false if the diode is no longer there, or has lost its
// support, in which case this drops it.
bool sc_diode_check_support(sc_level *level, sc_pos pos, sc_state state);
