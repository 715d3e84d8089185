// The names of foreign things: those that the tables lack, such as a mod's blocks. A foreign
// state's name is spelt as a digest needs it, `namespace:name[key=value,...]` with the keys sorted.
#pragma once

#include "sim/data/state_nbt.h"

// Returns whether an id has a namespace, and that is not `minecraft`.
bool sc_is_of_a_mod(const char *id);

// Returns the name of a state, to be freed with g_free. `stored.name` may list the properties
// itself. It fails, but still returns a text, unless every part is a plain word.
char *sc_foreign_state_name(sc_stored_state stored, sc_error *error);

// Does as sc_pattern_parse does, but also takes a mod's block. For that the pattern is SC_STAND_IN
// and the name is returned. Otherwise the result is NULL.
const char *sc_parse_block_test(sc_arena *arena, sc_state_pattern *pattern, const char *text,
                                sc_error *error);

// Returns whether a state is of the same block as a pattern, and has each property that the pattern
// names. Both are such names.
bool sc_state_name_matches(const char *pattern, const char *name);

// Returns the name of a block whose state the game lacks, if a tag holds one under a key that
// entities and block entities use for a state. Otherwise it returns NULL.
const char *sc_held_foreign_block(const sc_nbt *tag, const sc_game *game);
