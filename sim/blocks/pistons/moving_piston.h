// The moving piston (block 36) and its block entity, the game's PistonMovingBlockEntity. It stands
// where a moved block will arrive, and holds that block meanwhile. Its progress goes from 0 to 1 in
// two ticks, and on its next tick it turns into the block.
#pragma once

#include "sim/blocks/families.h"

// The values of `type` for a piston head or a moving piston.
enum { SC_NORMAL_PISTON, SC_STICKY_PISTON };

// Returns the direction in which the block travels.
static inline sc_direction sc_movement_direction(const sc_moving_block *moving) {
    return moving->is_extending ? moving->facing : sc_opposite(moving->facing);
}

// Returns the block entity of the moving piston at `pos`, or NULL if there is none.
static inline sc_block_entity *sc_moving_piston_at(sc_level *level, sc_pos pos) {
    sc_block_entity *entity = sc_find_block_entity(level, pos);
    return entity && sc_family_of(entity->state) == SC_FAMILY_MOVING_PISTON ? entity : NULL;
}

// Ends the move at once, as the game's finalTick does. A moved block is put in its place, but a
// moving part of the piston itself becomes air.
void sc_finish_move(sc_level *level, sc_block_entity *entity);

// Adds the collision boxes of the block where it is at present. If it is moving in the direction
// `through`, it is left out, so that it does not stop an entity that is being pushed that way.
void sc_moving_block_obstacles(const sc_block_entity *entity, sc_direction through,
                               sc_obstacles *obstacles);

// Pushes the entities in the block's path, and carries those on honey, as its progress grows by
// `advance`. Call it before the progress is changed.
void sc_moving_block_push_entities(sc_level *level, const sc_block_entity *entity, double advance);
