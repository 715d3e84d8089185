// The surface step (the game's SurfaceSystem): surface rules put soil, sand, bedrock and the like
// in place of the default block. It also builds the pillars of eroded badlands and the icebergs of
// frozen oceans.
#pragma once

#include "worldgen/terrain/surface_column.h"

// Runs the step on `chunk`. `around` is the 3 by 3 chunks that it is the middle of, with x outer.
// Only their biomes are read.
void sc_build_surface(sc_surface_column *column, sc_chunk *chunk, const sc_chunk *const *around);
