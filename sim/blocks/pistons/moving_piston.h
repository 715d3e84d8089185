// A block on its way from one place to the next, which takes two ticks.
#pragma once

#include "sim/blocks/families.h"

enum { SC_NORMAL_PISTON, SC_STICKY_PISTON };

static inline sc_direction sc_way_of(const sc_moving_block *moving) {
    return moving->is_extending ? moving->facing : sc_opposite(moving->facing);
}

// NULL if no block is moving into that place.
static inline sc_block_entity *sc_moving_at(sc_level *level, sc_pos pos) {
    sc_block_entity *entity = sc_find_block_entity(level, pos);
    return entity && sc_family_of(entity->state) == SC_FAMILY_MOVING_PISTON ? entity : NULL;
}

// Ends the move at once.
void sc_finish_move(sc_level *level, sc_block_entity *entity);

// Adds its shape as it is now, unless it is itself pushing something `through`.
void sc_moving_block_obstacles(const sc_block_entity *entity, sc_direction through,
                               sc_obstacles *obstacles);

// Pushes and carries entities, as the move goes on by `stride`.
void sc_moving_block_shove(sc_level *level, const sc_block_entity *entity, double stride);
