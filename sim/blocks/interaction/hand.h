// What a click on a block does, whether or not a player in the world made it.
#pragma once

#include "sim/blocks/families.h"

// Performs a right click. The block reacts first, unless the player sneaks with something in hand.
// If it does not take the click, the held item is used on it. Returns whether either took it.
bool sc_use_block(sc_level *level, const sc_click *click);

// Returns whether the game mode lets the click break its block.
bool sc_may_break(sc_level *level, const sc_click *click);

// Strikes the block, as at the start of digging it outside creative mode.
void sc_hit_block(sc_level *level, const sc_click *click);

// Breaks the block, as when a player has finished digging it.
void sc_break_block(sc_level *level, const sc_click *click);

// Strikes the block and breaks it, with no time between.
void sc_break_at_once(sc_level *level, const sc_click *click);
