// What a brewing stand can make. The game has the mixes in its code, or with SC_BREWING_IS_DATA as
// recipes in the packs.
#pragma once

#include "sim/level/level.h"

// The three slots of a brewing stand before these hold its bottles.
enum { SC_BREWING_INGREDIENT = 3, SC_BREWING_FUEL };

// Returns what an ingredient turns a bottle into, or nothing if they do not mix. `pos` is the
// stand's.
sc_stack sc_brew(sc_level *level, sc_pos pos, sc_stack bottle, sc_stack ingredient);

// Returns whether that kind of stack belongs in a slot of the stand at `pos`.
bool sc_fits_brewing_slot(sc_level *level, sc_pos pos, int slot, sc_stack stack);
