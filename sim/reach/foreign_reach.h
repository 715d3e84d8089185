// The measurements that depend on a foreign block, even though no rule has touched it.
#pragma once

#include "sim/level/level.h"

// Finds a foreign block that could make the game's light at a position brighter than it is here, by
// giving light or by letting it through. Returns whether there is one.
bool sc_find_foreign_light(sc_level *level, sc_light_kind kind, sc_pos pos, sc_pos *found);

// Does the same for the redstone power at a position.
bool sc_find_foreign_power(sc_level *level, sc_pos pos, sc_pos *found);
