// A player's hunger.
#pragma once

#include "sim/level/entities.h"

// Returns whether the player is hungry or in creative mode, so that it can eat.
bool sc_can_eat(const sc_entity *player);

// Adds to its food level and its saturation.
void sc_feed(sc_entity *player, int32_t nutrition, float saturation);

// Adds to its exhaustion, unless its game mode spares it.
void sc_exhaust(sc_entity *player, float exhaustion);
