// Moving an entity through the level, and what it collides with on the way.
//
// Several functions take a direction `through`. When a piston moves an entity, the blocks that are
// moving in that direction do not stop it. SC_DIRECTIONS means that there is no such direction.
#pragma once

#include "sim/entity/friction.h"

// Returns whether a living entity is on a ladder or the like.
bool sc_is_climbing(sc_level *level, const sc_entity *entity);

// Returns whether other entities can push it. Such an entity also stops a minecart or a boat.
bool sc_is_pushable(sc_level *level, const sc_entity *entity);

// Returns whether the two have the same root vehicle. An entity that rides nothing is its own.
bool sc_share_vehicle(const sc_entity *a, const sc_entity *b);

// Adds the blocks that stop this entity and intersect the box to `level->obstacles`.
void sc_add_block_obstacles(sc_level *level, const sc_entity *entity, sc_box box,
                            sc_direction through);

// Does the same for the other entities.
void sc_add_entity_obstacles(sc_level *level, const sc_entity *entity, sc_box box);

// Replaces `level->obstacles` with everything in the box that stops the entity.
void sc_gather_obstacles(sc_level *level, const sc_entity *entity, sc_box box,
                         sc_direction through);

// Returns whether the box holds nothing that stops this entity. It overwrites `level->obstacles`.
bool sc_is_clear(sc_level *level, const sc_entity *entity, sc_box box);

// Moves the entity as far toward `wanted` as collisions allow, and updates its velocity, its fall
// distance and whether it is on the ground (the game's Entity.move).
void sc_move(sc_level *level, sc_entity *entity, sc_vec wanted);

// Moves the entity as a piston does, along the axis of `through`, and applies the effects of the
// blocks that it meets.
void sc_move_by_piston(sc_level *level, sc_entity *entity, sc_vec by, sc_direction through);

// Returns the block that is `depth` under its feet, in the column of its supporting block (the
// game's getOnPos).
sc_pos sc_ground_of(sc_level *level, const sc_entity *entity, float depth);

// Sets whether it is on the ground after a move that was made for it, and finds its supporting
// block.
void sc_set_on_ground(sc_level *level, sc_entity *entity, bool is_on_ground, sc_vec moved);

// Lets the blocks that it stands on, is in, or passed through on its last move act on it (the
// game's applyEffectsFromBlocks). A `collision.path` that wanted nothing is retraced in a straight
// line.
void sc_apply_block_effects(sc_level *level, sc_entity *entity);
