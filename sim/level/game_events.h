// Game events: the things, such as a step or a block being placed, that sculk sensors, shriekers
// and catalysts listen for.
#pragma once

#include "sim/level/entities.h"

// One game event.
struct sc_game_event {
    sc_game_event_type type;
    sc_vec pos;
    const sc_entity *source; // who caused it, or NULL
    sc_state state;          // the block that it concerns, or air
    // The vibration that it passes on, which tells of its source if that has gone since, or NULL.
    const struct sc_vibration *cause;
};

// Makes a new block entity hear game events.
void sc_add_listener(sc_level *level, sc_block_entity *entity);

// Stops a block entity from hearing them. It need not be a listener.
void sc_remove_listener(sc_level *level, const sc_block_entity *entity);

// Tells the listeners in range of an event. It loads no chunk.
void sc_post_game_event(sc_level *level, sc_game_event event);

// Posts an event from the centre of a block. `source` may be NULL, and `state` air.
static inline void sc_block_game_event(sc_level *level, sc_game_event_type type, sc_pos pos,
                                       const sc_entity *source, sc_state state) {
    if (G_UNLIKELY(level->listener_count))
        sc_post_game_event(level, (sc_game_event){type, sc_centre_of(pos), source, state, NULL});
}

// Posts an event from an entity's feet. `source` is usually the entity itself, and may be NULL.
static inline void sc_entity_game_event(const sc_entity *entity, sc_game_event_type type,
                                        const sc_entity *source) {
    if (G_UNLIKELY(entity->level->listener_count))
        sc_post_game_event(entity->level, (sc_game_event){type, entity->pos, source, SC_AIR, NULL});
}
