// What a save's experiments and data packs do to a running world.
#pragma once

#include "replay/simulation/simulation.h"

// Gives a new server the save's experiments and its packs' functions, and notes what simctl cannot
// follow from the start.
void sc_apply_save_findings(sc_simulation *simulation);
