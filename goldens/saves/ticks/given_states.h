// Asking the engine whether a saved state is what its rules make of the generated one, among the
// save's own blocks. Such a state is called given.
#pragma once

#include "goldens/saves/block_index.h"
#include "goldens/saves/ticks/ticked_tile.h"
#include "sim/base/pos_set.h"

// Returns the positions of the unanswered differences whose states are given. The caller owns them.
sc_pos_set sc_find_given_states(const sc_ticked_tile *ticked);

// Looks up from a block that has landed for the first place that one has left, or down from such a
// place for the first block that has landed or given way. Returns false if there is none.
bool sc_find_other_end_of_fall(const sc_tile *tile, sc_pos pos, sc_direction way, sc_pos *found);
