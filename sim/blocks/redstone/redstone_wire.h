// Redstone dust.
#pragma once

#include "sim/blocks/families.h"

// Dust that is placed by hand starts as a cross.
sc_state sc_wire_cross(int power);

void sc_wire_update_indirect_shapes(sc_level *level, sc_pos pos, sc_state state, unsigned flags,
                                    int depth_left);

static inline int sc_wire_power(sc_state state) {
    return sc_family_of(state) == SC_FAMILY_REDSTONE_WIRE ? sc_state_traits[state].signal : 0;
}
