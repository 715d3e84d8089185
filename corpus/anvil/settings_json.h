// Converting between NBT and JSON. The game has one structure for a dimension's generator, which is
// JSON in a data pack's world preset and NBT in a save.
//
// NBT has no booleans, so a byte stands for one. All the elements of an NBT list have one type, so
// the game stores a mixed list as compounds, with each other element wrapped under the key "".
#pragma once

#include "sim/data/document.h"
#include "sim/data/nbt.h"

// Returns a tag as new JSON. Every byte becomes true or false.
cJSON *sc_nbt_as_json(const sc_nbt *tag);

// Appends JSON as an encoded tag. `name` is NULL for an element of a list. A whole number that fits
// becomes an int, and any other number a double. A field whose key is too long for NBT is left out.
void sc_nbt_put_json(GString *out, const char *name, const cJSON *json);
