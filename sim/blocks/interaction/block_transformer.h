// Block transformers: the packs' rules for what an item, such as an axe, turns a block into.
#pragma once

#include "sim/blocks/families.h"

// Applies the first rule of the held item's transformer that gives a state for the clicked block.
// Returns false if there is none.
bool sc_transform_block(sc_level *level, const sc_click *click);
