// How a rail chooses its shape among the rails around it, and bends them to meet it.
#pragma once

#include "sim/blocks/families.h"

// Returns whether the block is a rail of any kind.
static inline bool sc_is_rail(sc_state state) {
    return sc_family_of(state) == SC_FAMILY_RAIL;
}

// Returns the rail's `shape`, which is an index into sc_rail_ends.
static inline int sc_rail_shape(sc_state state) {
    return sc_state_get(state, SC_PROPERTY_SHAPE);
}

// Returns the position that end 0 or end 1 leads to. End 1 of a slope is its top, and leads a step
// up.
static inline sc_pos sc_rail_end(sc_pos pos, int shape, int end) {
    if (end == 1 && sc_rail_slopes(shape))
        pos.y++;
    return sc_step(pos, sc_rail_ends[shape][end]);
}

// Returns the end, 0 or 1, that the game deals with first: the west one, or else the east one, or
// else the north one.
static inline int sc_rail_first_end(int shape) {
    sc_direction first = sc_rail_ends[shape][0], second = sc_rail_ends[shape][1];
    return second == SC_WEST || second == SC_NORTH || (second == SC_EAST && first != SC_WEST);
}

// Counts the four sides that have a rail, whether level, a step up or a step down.
int sc_count_rails_around(sc_level *level, sc_pos pos);

// Gives the rail the shape that suits its neighbours, connects them to it, and returns its new
// state. A rail that is not new leaves its neighbours alone if its own shape stays the same.
sc_state sc_update_rail_shape(sc_level *level, sc_pos pos, sc_state state, bool is_new);
