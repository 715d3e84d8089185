// The noise step: rock, fluid or air for every block of a chunk.
#pragma once

#include "sim/world/chunk.h"
#include "worldgen/terrain/aquifer.h"
#include "worldgen/terrain/beardifier.h"

// `beard` may be NULL.
void sc_fill_noise(const sc_noise_settings *settings, sc_cells *cells, sc_aquifers *aquifers,
                   sc_chunk *chunk, sc_beard *beard);
