// Environment attributes, as loot tables and predicates read them.
#pragma once

#include "sim/loot/context.h"

// Returns the value at the origin of the attribute that the object names as its "attribute". A flag
// is 0 or 1, or -1 if it is left at "default". Only the attributes that simctl's own rules read are
// supported.
float sc_environment_value(const sc_loot_context *context, const cJSON *object);
