// Finding the changes that are spread over a tile too evenly to be edits.
#pragma once

#include "goldens/saves/tile_blocks.h"

// Tells whether a saved block could have come from the generator of its chunk, whose generated
// blocks have these counts. Any other block is a sign that somebody built there.
bool sc_is_natural_block(const sc_block_counts *generated, sc_state saved);

// Looks at the differences that have `candidate` as their cause. Where they repeat one change all
// over the tile, it makes them unanswered, with `refusal` as their cause. `generated` has the
// counts of each cell in which players can have edited, and NULL for the others.
void sc_refuse_even_changes(sc_tile *tile, sc_block_counts *const *generated, const char *candidate,
                            const char *refusal);
