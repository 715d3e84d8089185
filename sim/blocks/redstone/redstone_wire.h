// What other blocks need to know of redstone wire, also called redstone dust.
#pragma once

#include "sim/blocks/families.h"

// Returns wire that is connected on all four sides, which is how a hand places it.
sc_state sc_wire_cross(int power);

// Sends shape updates to the wire that is a step above or below this wire's connected sides. Those
// blocks are not its neighbours, so the usual shape updates miss them.
void sc_wire_update_indirect_shapes(sc_level *level, sc_pos pos, sc_state state, unsigned flags,
                                    int depth_left);

// Returns the power of redstone wire, or 0 for any other block.
static inline int sc_wire_power(sc_state state) {
    return sc_family_of(state) == SC_FAMILY_REDSTONE_WIRE ? sc_state_traits[state].signal : 0;
}
