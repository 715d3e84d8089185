// Between the engine's digests and layers, and those of the public API.
#pragma once

#include "corpus/digests/digest_file.h"

// The digest of a whole source, as the API gives it.
sc_world_digest sc_world_digest_of(sc_total total);

// The layer of that name, in any letter case. -1, with the error set, if there is none.
int sc_layer_named(const char *name, sc_error *error);
