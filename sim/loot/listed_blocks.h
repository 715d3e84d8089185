// The tests of blocks in `can_break` and `can_place_on` (the game's AdventureModePredicate).
#pragma once

#include "sim/level/entities.h"

// Returns whether the block passes `tests`, which is one test, or a list of which any may pass. It
// may be NULL, and then nothing passes.
bool sc_lists_block(sc_level *level, const sc_nbt *tests, sc_pos pos);
