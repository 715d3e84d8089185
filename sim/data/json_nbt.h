// NBT that a pack writes as JSON, such as the data of a block entity modifier.
#pragma once

#include "sim/data/document.h"
#include "sim/data/nbt_edit.h"

// Converts JSON to NBT in the arena. Texts and names are not copied, so `json` must outlast the
// result.
sc_nbt *sc_nbt_of_json(sc_arena *arena, const cJSON *json);
