// A live level as a block view, which is how survival rules and shape updates see it.
#pragma once

#include "sim/level/level.h"

// Fills in the view of a new level.
void sc_level_view_init(sc_level *level, const sc_level_options *options);
