// Respawn anchors, as dispensers and beds see them.
#pragma once

#include "sim/blocks/families.h"

// Adds a charge to the anchor there, and returns false if it is full. `user` may be NULL.
bool sc_charge_anchor(sc_level *level, sc_pos pos, const sc_entity *user);

// Sets off the explosion of an anchor or a bed that has been removed from `pos`. Water around an
// anchor, which `is_wet` tells of, keeps it from breaking blocks.
void sc_explode_respawn_point(sc_level *level, sc_pos pos, bool is_wet);
