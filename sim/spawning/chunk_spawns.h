// The animals that come with a new chunk.
#pragma once

#include "sim/spawning/spawn_placement.h"

// Adds them to the chunk's entities. The habitat must reach the chunk's blocks and light; mobs are
// kept inside the chunk, so what it says of the others matters little. The herds are those of the
// biome at the chunk's lowest x and z, at the top of the world.
void sc_spawn_mobs_for_chunk(const sc_spawn_placement *placement, sc_chunk *chunk);
