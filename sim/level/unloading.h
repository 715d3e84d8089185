// Giving the chunks that no ticket reaches back to the host.
#pragma once

#include "sim/level/reads.h"

// Only between ticks. As in the game, their scheduled ticks stop counting down until they return.
void sc_unload_strays(sc_level *level);
