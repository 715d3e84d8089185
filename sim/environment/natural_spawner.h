// Natural mob spawning near players (the game's NaturalSpawner), and despawning.
//
// Unverified: no capture of the game checks spawning in a running level, or despawning. They rest
// on this project's tests.
#pragma once

#include "sim/level/level.h"

// Visits the chunks near players in a random order. Each gets its chance of lightning, and then of
// mobs.
void sc_tick_chunks_near_players(sc_level *level);

// Runs before a living entity's tick, and may discard it: in peaceful difficulty, far from every
// player, or at random once it has been idle for a while.
void sc_check_despawn(sc_level *level, sc_entity *mob);
