// What a dispenser does with each kind of item.
#pragma once

#include "sim/blocks/containers/transfer.h"

// As an item entity, out of that side of the block.
void sc_throw_out(sc_level *level, sc_pos pos, sc_direction facing, sc_stack stack);

// Returns what should be left in the slot.
sc_stack sc_dispense(sc_container *dispenser, int slot);
