// Mobs that come of themselves near players, and go again.
#pragma once

#include "sim/level/entity_states.h"

// The turn of the chunks near players, in a random order: lightning, and then mobs.
void sc_tick_chunks_near_players(sc_level *level);

// Before a mob's turn. It may discard the mob.
void sc_check_despawn(sc_level *level, sc_entity *mob);
