// How the ground, the air and collisions change an entity's speed.
#pragma once

#include "sim/level/entities.h"

// Returns the friction of the block that it stands on.
float sc_ground_friction(sc_level *level, const sc_entity *entity);

// Returns the part of its speed that it keeps, with the loss multiplied by an attribute.
float sc_modified_friction(const sc_entity *entity, float kept, sc_attribute modifier);

// Returns the part of its speed along y that the air leaves it in a tick.
float sc_air_drag(const sc_entity *entity);

// Returns the part of its horizontal speed that the blocks let it keep, as soul sand and honey do.
float sc_speed_factor(sc_level *level, const sc_entity *entity);

// Sets its velocity after a move that was stopped along the axes in `hit`, so that it stops or
// bounces.
void sc_rebound(sc_level *level, sc_entity *entity, const bool *hit, double moved_y);

// Returns whether the start of a fast move passes through water, a ladder or the like, which ends a
// fall.
bool sc_breaks_fall(sc_level *level, const sc_entity *entity, sc_vec move);
