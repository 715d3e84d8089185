// Block transformers: the packs' rules for what an item, such as an axe, turns a block into.
#pragma once

#include "sim/blocks/families.h"

// Returns the id of the stack's block transformer, or NULL if it has none. Only versions with
// SC_BLOCK_TRANSFORMERS have any.
const char *sc_block_transformer_of(const sc_level *level, sc_stack stack);

// Applies the first rule of that transformer that gives a state for the clicked block. Returns true
// if one of the held items is used up.
bool sc_transform_block(sc_level *level, const sc_click *click, const char *id);
