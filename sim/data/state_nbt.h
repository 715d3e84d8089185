// Block states as NBT: {Name: ..., Properties: {...}}.
#pragma once

#include "sim/data/blocks.h"
#include "sim/data/nbt_edit.h"

// Reads a block state. A string is accepted too, as `name[key=value]` or as the `name{key:value}`
// of .snbt files.
bool sc_state_from_nbt(const sc_nbt *tag, sc_state *state, sc_error *error);

// Returns a state as a compound, which has no Properties if the block has none.
sc_nbt *sc_state_to_nbt(sc_arena *arena, sc_state state);
