// A player's clicks, without the player: using an item or a block, and breaking a block.
#pragma once

#include "sim/blocks/families.h"

void sc_use_block(sc_level *level, const sc_click *click);

// At once, as when the digging is done.
void sc_break_block(sc_level *level, const sc_click *click);
