// Moving items between containers, as hoppers, droppers and crafters do.
#pragma once

#include "sim/blocks/containers/containers.h"

// In place of a side, for a container that fills itself.
#define SC_FROM_WITHIN SC_DIRECTIONS

// Adds as much as fits through that side, and returns the rest. `from` may be NULL.
sc_stack sc_insert(const sc_container *from, sc_container *into, sc_stack stack, sc_direction side);

// Moves the first item that will go.
bool sc_push_one(sc_container *from, sc_container *into, sc_direction side);

// A hopper whose middle is at `middle` takes an item from the container above, or a loose stack.
bool sc_suck(sc_container *hopper, sc_vec middle);

// True only if the whole stack went in.
bool sc_absorb(sc_container *hopper, sc_entity *item);

static inline sc_box sc_suction_box(sc_vec middle) {
    return sc_box_move((sc_box){{0, 11.0 / 16, 0}, {1, 2, 1}},
                       sc_vec_subtract(middle, sc_vec_of(0.5, 0.5, 0.5)));
}

enum { SC_HOPPER_TICKS = 8 };
