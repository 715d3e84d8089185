// The animals that spawn when a chunk is generated, at the status `spawn`.
#pragma once

#include "sim/spawning/spawn_placement.h"

// Adds them to the chunk's entities. The placement must be able to read the chunk's blocks and
// light. Mobs are kept inside the chunk, so what it says of other chunks matters little. The mobs
// are those of the biome at the chunk's lowest x and z, at the top of the world.
void sc_spawn_mobs_for_chunk(const sc_spawn_placement *placement, sc_chunk *chunk);
