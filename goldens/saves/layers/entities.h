// Comparing the entities of a saved chunk with those of generation: what its structures and
// features placed, and the animals of the `spawn` status.
#pragma once

#include "goldens/saves/layers/outcomes.h"

// Counts the entities of a wanted chunk, on either side.
void sc_count_entities(sc_outcomes *outcomes, const sc_tile *tile, const sc_tile_chunk *chunk);
