// Comparing the heights of the structure pieces that move to the ground as they are placed, such as
// shipwrecks. saved_starts.c compares all else about a start, since that needs no terrain.
#pragma once

#include "goldens/saves/layers/outcomes.h"

// Counts such pieces in the saved starts of a wanted chunk.
void sc_count_settled_pieces(sc_outcomes *outcomes, const sc_tile *tile,
                             const sc_tile_chunk *chunk);
