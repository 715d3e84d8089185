// The TNT block, up to the moment when it becomes a primed TNT entity.
#pragma once

#include "sim/blocks/families.h"

// Spawns primed TNT at `pos`, with a small hop in a random direction, and leaves the block to the
// caller. Returns false if the game rule forbids TNT to explode.
bool sc_prime_tnt(sc_level *level, sc_pos pos);
