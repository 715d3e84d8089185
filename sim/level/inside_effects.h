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

// The effects that one retraced move has asked for.
typedef struct sc_inside_collector {
    struct sc_inside_request {
        int32_t step; // goes up whenever the move reaches other blocks
        sc_inside_effect effect;
        sc_pos pos;
        sc_inside_action *before, *after;
    } requests[256];
    int count;
    int32_t step;
} sc_inside_collector;

// Applies the collected effects, for as long as the entity is alive.
void sc_apply_inside_effects(sc_entity *entity, const sc_inside_collector *collector);

// Asks for what lava does to an entity that is in it: it thaws it, sets it on fire and hurts it.
void sc_touch_lava(sc_entity *entity, sc_pos pos);

// The ticks in powder snow after which an entity is frozen through.
enum { SC_TICKS_TO_FREEZE = 140 };

// Returns whether powder snow freezes it.
bool sc_can_freeze(const sc_entity *entity);

// Returns whether powder snow bears it.
bool sc_walks_on_powder_snow(const sc_entity *entity);
