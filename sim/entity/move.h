// Moving an entity through the level, and what it meets on the way.
#pragma once

#include "sim/level/entity_states.h"

// Whether other bodies nudge it, and whether it stops a minecart or a boat.
bool sc_is_pushable(sc_level *level, const sc_entity *entity);
bool sc_ride_together(const sc_entity *a, const sc_entity *b);

// Adds the blocks that stop this entity and meet the box to `level->obstacles`.
void sc_add_block_obstacles(sc_level *level, const sc_entity *entity, sc_box box,
                            sc_direction through);

// Likewise the other entities.
void sc_add_entity_obstacles(sc_level *level, const sc_entity *entity, sc_box box);

// Whether nothing that stops this entity is in the box.
bool sc_is_clear(sc_level *level, const sc_entity *entity, sc_box box);

void sc_move(sc_level *level, sc_entity *entity, sc_vec wanted);
void sc_shove(sc_level *level, sc_entity *entity, sc_vec by, sc_direction through);

// The block that is `depth` under its feet, in the column that holds it up.
sc_pos sc_ground_of(sc_level *level, const sc_entity *entity, float depth);
float sc_ground_friction(sc_level *level, const sc_entity *entity);

// Lets the blocks that it stands on, is in, or passed through on its last move act on it.
void sc_touch_blocks(sc_level *level, sc_entity *entity);
