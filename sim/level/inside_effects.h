// What blocks and fluids do to an entity that is inside them. The game collects these while it
// retraces a move, and then applies each at most once for a step, in this order.
#pragma once

#include "sim/level/entities.h"

// The game's InsideBlockEffectType.
typedef enum {
    SC_INSIDE_FREEZE,
    SC_INSIDE_CLEAR_FREEZE,
    SC_INSIDE_FIRE_IGNITE,
    SC_INSIDE_LAVA_IGNITE,
    SC_INSIDE_EXTINGUISH,
    SC_INSIDE_EFFECTS,
} sc_inside_effect;

// Something that a block does just before or after one of those effects.
typedef void sc_inside_action(sc_level *level, sc_pos pos, sc_entity *entity);

// Asks for an effect from an `entity_inside` hook. Either action may be NULL.
void sc_add_inside_effect(sc_entity *entity, sc_inside_effect effect, sc_pos pos,
                          sc_inside_action *before, sc_inside_action *after);
