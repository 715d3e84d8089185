// The packs that a user gave besides vanilla's. A written world gets a copy of each, because the
// game could not open it without those that its generators and its chunks name.
#pragma once

#include "sim/data/packs.h"

// Returns a new array of the absolute paths of a stack's extra packs, lowest first. One that is the
// same as a pack of the save is left out.
GPtrArray *sc_extra_pack_paths(const sc_packs *packs);

// Copies those packs into a world's folder, and enables them in the level.dat that is there.
// `paths` may be NULL.
bool sc_write_extra_packs(const GPtrArray *paths, const char *folder, const sc_game *game,
                          sc_error *error);
