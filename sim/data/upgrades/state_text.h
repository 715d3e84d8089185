// Block states that are spelt as a string: `name`, `name[key=value]`, or the `name{key:value}` of
// .snbt files.
#pragma once

#include "sim/data/upgrades/steps.h"

// The version from which a state's keys are "id" and "properties".
enum { SC_STATE_KEYS_VERSION = 5006 };

// Returns such a state as {Name, Properties}, whatever its name, or NULL if it is malformed.
sc_nbt *sc_state_of_text(sc_upgrade *upgrade, const char *text);

// Upgrades such a string. It gains no properties by default, since it may be a predicate, and
// whatever follows the state stays.
void sc_upgrade_state_text(sc_upgrade *upgrade, sc_nbt *tag, sc_version_span span);
