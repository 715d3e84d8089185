// What a player's clicks do, without the player: using an item or a block, and breaking a block.
#pragma once

#include "sim/blocks/families.h"

// Performs a right click. The block reacts first, unless the player sneaks with something in hand.
// If it does not take the click, the held item is used on it.
void sc_use_block(sc_level *level, const sc_click *click);

// Breaks the block at once, as when a player has finished mining it.
void sc_break_block(sc_level *level, const sc_click *click);
