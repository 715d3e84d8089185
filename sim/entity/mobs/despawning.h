// When mobs vanish for being far from players, or for the difficulty (the game's checkDespawn).
#pragma once

#include "sim/level/entities.h"

// Returns whether a mob neither despawns nor counts toward a mob cap.
bool sc_is_persistent_mob(const sc_entity *mob);

// Returns whether, if it is not persistent, distance from players can remove it
// (removeWhenFarAway).
bool sc_despawns_far_away(const sc_entity *mob);

// Removes the mob if it should despawn now. Call it before each of its ticks.
void sc_check_despawn(sc_level *level, sc_entity *mob);
