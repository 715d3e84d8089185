// Where an End gateway leads.
//
// Unverified: no capture of the game checks gateways. The evidence is this project's tests alone.
#pragma once

#include "sim/level/level.h"

// Gives the block in which an entity arrives from the gateway at `pos`, or returns false if it
// leads nowhere. A gateway in the End that has no exit yet gets one on the outer islands, with a
// gateway that leads back. This may load and generate chunks.
bool sc_find_gateway_exit(sc_level *level, sc_pos pos, sc_pos *arrival);
