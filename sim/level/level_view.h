// A live level as a block view, which is how survival rules and shape updates see it.
#pragma once

#include "sim/level/level.h"

// Fills in the view of a new level.
void sc_level_view_init(sc_level *level, const sc_level_options *options);

// Returns the level whose view this is, or NULL for any other, such as world generation's.
sc_level *sc_level_of_view(sc_view *view);
