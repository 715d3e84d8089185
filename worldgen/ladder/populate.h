// The spawn step: the animals that come with a chunk.
#pragma once

#include "worldgen/features/worldgen_region.h"
#include "worldgen/ladder/generator.h"

// The draft's site must hold the 3 by 3 chunks, with the middle one lit. Of the others only the
// biomes are read, as their blocks may be gone.
void sc_populate(const sc_generator *generator, const sc_worldgen_region *region);
