// Unloading: giving the chunks that no ticket reaches back to the host.
//
// Unverified: no capture of the game checks when a chunk unloads. It rests on this project's tests.
#pragma once

#include "sim/level/level.h"

// Saves and frees the chunks whose ticket level has reached SC_UNLOADED_LEVEL. Call it only between
// ticks. As in the game, their scheduled ticks stop counting down until they are loaded again.
void sc_unload_chunks(sc_level *level);
