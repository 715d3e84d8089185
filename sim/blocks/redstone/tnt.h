// The TNT block, up to the moment when it becomes a primed TNT entity.
#pragma once

#include "sim/blocks/families.h"

// Spawns primed TNT at `pos`, with a small hop in a random direction, and leaves the block to the
// caller. Returns false if the game rule forbids TNT to explode.
// `igniter` may be NULL.
bool sc_prime_tnt_by(sc_level *level, sc_pos pos, const sc_entity *igniter);

// Does the same for TNT that nobody lit.
static inline bool sc_prime_tnt(sc_level *level, sc_pos pos) {
    return sc_prime_tnt_by(level, pos, NULL);
}

// Spawns primed TNT in a block, with no sound and no game event, whatever the game rules say.
sc_entity *sc_spawn_primed_tnt(sc_level *level, sc_pos pos, const sc_entity *igniter);
