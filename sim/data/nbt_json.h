// NBT as JSON, for programs that read the library's block entities and entities.
#pragma once

#include "sim/data/nbt.h"

// A compound becomes an object, and a list or an array becomes an array. A whole number keeps all
// its digits, and a float always has a point or an exponent, so that the two stay apart. JSON has
// no NaN or infinity, so those become the strings "NaN", "Infinity" and "-Infinity". NULL is taken
// for an empty list. Free the result with g_free.
char *sc_nbt_to_json(const sc_nbt *tag);
