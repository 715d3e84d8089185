// Working out the properties that Java stores in a block, and that Bedrock derives from the block's
// surroundings whenever it needs them: the shape of dust, fences and stairs, a repeater's lock, the
// distance of leaves, whether a door has power, and the like.
#pragma once

#include "corpus/builds/build.h"
#include "sim/level/level.h"

// Gives blocks that are in the level those properties. No block hears of it, and none breaks.
void sc_derive_states(sc_level *level, const sc_build_block *blocks, size_t count);
