// The block of pale moss that climbs the walls above a carpet.
#pragma once

#include "sim/blocks/families.h"

// Returns that block for `pos`, which is above a carpet, or air if there is none to add. With a
// generator, each side that has a wall is kept half the time. With NULL, all are kept.
sc_state sc_mossy_carpet_top(sc_view *view, sc_pos pos, sc_random *random);
