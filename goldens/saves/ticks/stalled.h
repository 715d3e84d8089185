// Stalled blocks: those that the engine changes and the save has not, although the save has no
// pending tick that would still do so. Water that never flowed is one, and so is sand that never
// fell. Such a block may be just as it was generated, and then no difference shows it.
#pragma once

#include "goldens/saves/ticks/ticked_tile.h"
#include "sim/base/pos_set.h"

// Returns the positions of a tile's stalled blocks, which the caller owns. Call it once every
// difference has its answer.
sc_pos_set sc_find_stalled_blocks(const sc_ticked_tile *ticked);
