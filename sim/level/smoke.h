// The smoke of campfires, which calms bees and which a location predicate can ask about.
#pragma once

#include "sim/level/level.h"

// Returns whether the smoke of a lit campfire reaches a block (the game's isSmokeyPos).
bool sc_is_smokey(sc_level *level, sc_pos pos);
