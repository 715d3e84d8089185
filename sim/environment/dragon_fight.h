// All that simctl has of the ender dragon fight: the ticket that keeps the arena loaded.
//
// Unverified: no capture of the game checks tickets. This rests on this project's tests.
#pragma once

#include "sim/level/level.h"

// In the End, holds the dragon's ticket while a player is near enough to see the boss bar. Call it
// in every tick; it looks once a second.
void sc_update_dragon_ticket(sc_level *level);
