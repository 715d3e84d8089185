// Opening the packs that a user names, which also settles the version of the game.
#pragma once

#include "sim/data/packs.h"

// Stacks the packs at `paths`, which ends with NULL. If none of them has the normal world preset,
// the built-in pack goes underneath and `is_built_in` is set. Returns NULL on an error.
//
// A jar names its version, and all jars must agree with each other and with `game`, which may be
// NULL. Where nothing names a version, it is the default one.
sc_packs *sc_open_packs(const char *const *paths, const sc_game *game, bool *is_built_in,
                        sc_error *error);
