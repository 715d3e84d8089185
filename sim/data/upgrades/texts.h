// Text components in their old forms. They were plain strings, then JSON in a string, and since
// 1.21.5 are NBT.
#pragma once

#include "sim/data/upgrades/edits.h"

// Turns a plain string into the JSON of a text that shows it.
void sc_plain_text_to_json(sc_upgrade *upgrade, sc_nbt *tag);

// Returns the key of a text that is a translation, in JSON or in NBT, and otherwise "".
const char *sc_translation_key(sc_upgrade *upgrade, const sc_nbt *text);
