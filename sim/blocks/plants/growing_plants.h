// Kelp and the vines that grow from a head, as the placing of blocks sees them.
#pragma once

#include "sim/world/view.h"

// Returns what a head becomes when it is placed: a body if there is more of the plant beyond it,
// and otherwise a head of a random age.
sc_state sc_placed_growing_plant(sc_view *view, sc_pos pos, sc_state head);
