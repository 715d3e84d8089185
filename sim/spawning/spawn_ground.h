// The ground on which a player may appear, for the world's spawn and for a player near it.
#pragma once

#include "sim/world/chunk.h"

// The height from which the game looks for ground under a ceiling, and at which it puts the spawn
// of a world that has none (getSpawnHeight). A flat world has its own.
enum { SC_SPAWN_HEIGHT = 64 };

// Moves `pos` onto the highest block of its column that has a whole top face, as the game's
// getOverworldRespawnPos does. Returns false if there is none, or if a fluid comes first.
bool sc_find_spawn_ground(const sc_chunk *chunk, bool has_ceiling, sc_pos *pos);
