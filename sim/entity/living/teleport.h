// The teleport of an enderman, or of whoever eats a chorus fruit (the game's randomTeleport).
#pragma once

#include "sim/level/entities.h"

// Moves a living entity down from a point to the first ground, if it fits there and is dry. Returns
// whether it moved.
bool sc_random_teleport(sc_level *level, sc_entity *entity, sc_vec to);
