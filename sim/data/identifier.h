// Namespaced names, such as minecraft:stone, which the game calls identifiers or resource
// locations. A "short name" is a vanilla one without its `minecraft:`.
#pragma once

#include "sim/base/arena.h"
#include "sim/base/guess.h"

#include <stdbool.h>

// Returns the name as the game spells it: in lower case, and with `minecraft:` if it had no
// namespace. Free it with g_free.
char *sc_identifier(const char *text);

// Does the same, with the result in an arena.
const char *sc_keep_identifier(sc_arena *arena, const char *text);

// Returns the text past a leading `minecraft:` in any letter case, or all of it if it has none.
const char *sc_short_name(const char *text);

// Returns whether `text` is that short name, in any letter case and with or without `minecraft:`.
bool sc_names_vanilla(const char *text, const char *short_name);

// Returns the index of `text` among short names, or -1.
int sc_find_name(const char *text, const char *const *short_names, int count);

// Suggests the nearest of the short names, for a text that is not among them.
sc_guess sc_guess_name(const char *text, const char *const *short_names, int count);

// Returns whether a full identifier is well formed. A valid one has no "..", so it cannot climb out
// of a folder.
bool sc_identifier_valid(const char *identifier);
