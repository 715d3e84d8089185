// Dispense behaviour, the game's DispenseItemBehavior: what a dispenser does with each kind of
// item.
#pragma once

#include "sim/blocks/containers/transfer.h"

// Throws the stack out of that side of the block as an item entity, as a dropper does.
void sc_eject_item(sc_level *level, sc_pos pos, sc_direction facing, sc_stack stack);

// Dispenses one item from the slot, and returns what should be left in it.
sc_stack sc_dispense(sc_container *dispenser, int slot);
