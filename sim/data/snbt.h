// SNBT: NBT as text, the way that commands and .snbt files spell it.
#pragma once

#include "sim/data/nbt_edit.h"

// Reads one value and moves `text` past it. On failure it gives NULL, and `text` is at the fault.
sc_nbt *sc_snbt_read(sc_arena *arena, const char **text, sc_error *error);

// Reads a key or a string, in quotes or not.
const char *sc_snbt_read_text(sc_arena *arena, const char **text, sc_error *error);
