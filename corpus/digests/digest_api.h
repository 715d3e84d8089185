// Between the engine's digests and layers, and those of the public API.
#pragma once

#include "corpus/digests/digest.h"

// The layer of that name, in any letter case. -1, with the error set, if there is none.
int sc_layer_named(const char *name, sc_error *error);
