// The noise step (the game's fillFromNoise): the default block, a fluid or air for every block of a
// chunk, with aquifers and ore veins.
#pragma once

#include "sim/world/chunk.h"
#include "worldgen/terrain/aquifer.h"
#include "worldgen/terrain/beardifier.h"

// Fills a chunk that is all air. `cells` and `aquifers` are moved to it. `beardifier` is the
// terrain adaptation of the structures near it, or NULL if there is none.
void sc_fill_noise(const sc_noise_settings *settings, sc_noise_cells *cells, sc_aquifers *aquifers,
                   sc_chunk *chunk, sc_beardifier *beardifier);
