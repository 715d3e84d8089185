// The mobs that are built from blocks: snow, iron and copper golems, and the wither.
#pragma once

#include "sim/level/level.h"

// Returns whether a carved pumpkin there would complete a golem (the game's canSpawnGolem).
bool sc_can_build_golem(sc_level *level, sc_pos pos);

// Returns whether a wither skeleton skull there would be on a wither's body (canSpawnMob).
bool sc_can_build_wither(sc_level *level, sc_pos pos);

// Turns the blocks into a wither, if the skull that is there has completed one (checkSpawn).
void sc_try_build_wither(sc_level *level, sc_pos pos);
