// What tools, honeycomb, bone meal and fire starters do to the block that they are used on.
#pragma once

#include "sim/blocks/families.h"

// Uses the held item on the clicked block. Returns true if one of the items is used up. Tools lose
// no durability.
bool sc_use_tool(sc_level *level, const sc_click *click, sc_state state);

// Returns whether the block drops its loot when it is mined with that tool.
bool sc_can_harvest(sc_level *level, sc_stack tool, sc_state state);

// Returns copper with one stage of oxidation removed. Any other block is returned as it is.
sc_state sc_scraped_copper(sc_state state);
