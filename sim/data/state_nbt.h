// Block states as NBT. The form is {Name: ..., Properties: {...}}. With SC_STATES_BY_ID it is
// {id: ..., properties: {...}}, or the bare name for a block's default state. A list has only one
// type of element, so one that mixes the two wraps each bare name in a compound, under the key "".
#pragma once

#include "sim/data/blocks.h"
#include "sim/data/nbt_edit.h"

// The keys of a state's compound.
typedef struct {
    const char *name, *properties;
} sc_state_keys;

// Returns the keys that a version writes.
sc_state_keys sc_state_keys_of(const sc_game *game);

// The parts of a stored state, which point into its tag.
typedef struct {
    const char *name;         // "" if the tag has none
    const sc_nbt *properties; // NULL if it has none
} sc_stored_state;

// Takes apart a state in any version's form, without looking its name up. `tag` may be NULL.
sc_stored_state sc_stored_state_of(const sc_nbt *tag);

// Reads a block state in any version's form. A name may also list properties, as `name[key=value]`
// or as the `name{key:value}` of .snbt files. It does not ask which versions have the state.
bool sc_state_from_nbt(const sc_nbt *tag, sc_state *state, sc_error *error);

// Returns a state as that version writes it, which may be a string.
sc_nbt *sc_state_to_nbt(sc_arena *arena, const sc_game *game, sc_state state);

// Returns a state as a compound even if it has a shorter form. The compound has no properties if
// the block has none.
sc_nbt *sc_state_to_compound(sc_arena *arena, const sc_game *game, sc_state state);
