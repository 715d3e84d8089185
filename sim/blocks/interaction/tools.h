// What tools, wax and the like do to the block that they are used on.
#pragma once

#include "sim/blocks/families.h"

// True if one of the held items was used up. Tools do not wear.
bool sc_use_tool(sc_level *level, const sc_click *click, sc_state state);

// Whether the block gives its loot to that tool.
bool sc_can_harvest(sc_level *level, sc_stack tool, sc_state state);

// Copper an age younger. Anything else stays as it is.
sc_state sc_scraped(sc_state state);
