// Comparing the block entities of a saved chunk with the generated ones, field by field.
#pragma once

#include "goldens/saves/layers/outcomes.h"

// Counts the block entities of a wanted chunk, on either side.
void sc_count_block_entities(sc_outcomes *outcomes, const sc_tile *tile,
                             const sc_tile_chunk *chunk);
