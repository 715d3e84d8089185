// Moving items between containers, as hoppers, droppers and crafters do.
#pragma once

#include "sim/blocks/containers/containers.h"

// Stands in place of a side when a container fills itself, and so may use all of its slots.
#define SC_FROM_WITHIN SC_DIRECTIONS

// Adds as much of the stack as fits through that side of `into`, and returns the rest. `from`
// matters only to the hopper cooldown, and may be NULL.
sc_stack sc_insert_stack(const sc_container *from, sc_container *into, sc_stack stack,
                         sc_direction side);

// Moves one item, from the first slot that has one which `into` accepts through that side. Returns
// whether it did.
bool sc_hopper_push_item(sc_container *from, sc_container *into, sc_direction side);

// Lets a hopper or a hopper minecart, centred at `middle`, pull one item from the container above
// it. With no container there, it picks up item entities. Returns true if it pulled an item or
// picked up a whole stack.
bool sc_hopper_suck_in_items(sc_container *hopper, sc_vec middle);

// Moves as much of an item entity's stack into the hopper as fits. Returns true only if that was
// all of it.
bool sc_hopper_pick_up_item(sc_container *hopper, sc_entity *item);

// Returns the box in which a hopper picks up items: its bowl and the block above.
static inline sc_box sc_hopper_pickup_box(sc_vec middle) {
    return sc_box_move((sc_box){{0, 11.0 / 16, 0}, {1, 2, 1}},
                       sc_vec_subtract(middle, sc_vec_of(0.5, 0.5, 0.5)));
}

// The hopper cooldown: the ticks from one transfer to the next.
enum { SC_HOPPER_COOLDOWN_TICKS = 8 };

// Returns whether a slot takes such a stack through that side. With SC_DIRECTIONS for no side, this
// is the game's canPlaceItem.
bool sc_container_accepts(sc_container *container, int slot, sc_stack stack, sc_direction side);
