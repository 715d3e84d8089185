// Converting between NBT and JSON. The game has one structure for a dimension's generator, which is
// JSON in a data pack's world preset and NBT in a save.
//
// NBT has no booleans, so a byte stands for one. JSON has only one type of number, so the key of a
// field decides which NBT gets. All the elements of an NBT list have one type, so the game stores a
// mixed list as compounds, with each other element wrapped under the key "".
#pragma once

#include "sim/data/document.h"
#include "sim/data/nbt_edit.h"

// Returns a tag as new JSON. A byte of 0 or 1 becomes false or true, unless its key is a number's.
cJSON *sc_nbt_as_json(const sc_nbt *tag);

// Returns JSON as a tag that depends only on the arena. A field whose key is too long for NBT is
// left out.
sc_nbt *sc_settings_as_nbt(sc_arena *arena, const cJSON *json);
