// Respawn anchors, as dispensers see them.
#pragma once

#include "sim/blocks/families.h"

// Adds a charge to the anchor there, and returns false if it is full. `user` may be NULL.
bool sc_charge_anchor(sc_level *level, sc_pos pos, const sc_entity *user);
