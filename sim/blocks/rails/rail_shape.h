// How a rail chooses its shape among the rails around it, and bends them to meet it.
#pragma once

#include "sim/blocks/families.h"

static inline bool sc_is_rail(sc_state state) {
    return sc_family_of(state) == SC_FAMILY_RAIL;
}

static inline int sc_rail_shape(sc_state state) {
    return sc_state_get(state, SC_PROPERTY_SHAPE);
}

// The block that one of its two ends leads to, which is a step up at the top of a slope.
static inline sc_pos sc_rail_end(sc_pos pos, int shape, int end) {
    pos.y += end == 1 && sc_rail_slopes(shape);
    return sc_step(pos, sc_rail_ends[shape][end]);
}

// The end that the game deals with first: west or east, and failing those, north.
static inline int sc_rail_first_end(int shape) {
    sc_direction first = sc_rail_ends[shape][0], second = sc_rail_ends[shape][1];
    return second == SC_WEST || second == SC_NORTH || (second == SC_EAST && first != SC_WEST);
}

int sc_count_rails_around(sc_level *level, sc_pos pos);

// Returns the state that it chose. A new rail tells its neighbours even if that is no change.
sc_state sc_lay_rail(sc_level *level, sc_pos pos, sc_state state, bool is_new);
