// A minecart's motion, on a rail and off it.
#pragma once

#include "sim/level/entities.h"

// Moves a cart for a tick along the rail at `pos` (the game's moveAlongTrack).
void sc_follow_track(sc_level *level, sc_entity *cart, sc_pos pos, sc_state rail);

// Moves a cart that is on no rail for a tick (the game's comeOffTrack).
void sc_roll_off_track(sc_level *level, sc_entity *cart);
