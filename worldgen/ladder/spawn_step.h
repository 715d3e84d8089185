// The `spawn` status: the animals that come with a chunk, which the game calls spawnOriginalMobs.
#pragma once

#include "worldgen/features/worldgen_region.h"
#include "worldgen/ladder/generator.h"

// Adds the animals to the middle chunk of the region, which must be lit. The region's level must
// hold the 3 by 3 chunks, but only the biomes of the outer eight are read, as their blocks may have
// been freed.
void sc_spawn_original_mobs(const sc_generator *generator, const sc_worldgen_region *region);
