// Finding the entities and the block in a projectile's way.
#pragma once

#include "sim/entity/projectiles/flight.h"

// A list of hits on entities.
typedef SC_LIST(sc_hit) sc_hits;

// Returns whether a player's crosshair or a projectile can meet the entity (the game's isPickable).
bool sc_is_pickable(const sc_entity *entity);

// Returns the box in which it looks for entities: all that it will pass through, and a block more.
static inline sc_box sc_search_box_of(const sc_entity *projectile) {
    return sc_box_inflate(sc_box_sweep(projectile->box, projectile->velocity), 1);
}

// Returns what it adds to the boxes of entities. That grows over its first ticks.
static inline float sc_hit_margin_of(const sc_entity *projectile) {
    return CLAMP(((float)projectile->ticks - 2) / 20, 0, 0.3F);
}

// Returns the first block on a move from where it is.
sc_hit sc_find_block_hit(sc_level *level, const sc_entity *projectile, sc_vec move);

// Replaces `hit` with the nearest entity on the way to it, if there is one.
void sc_find_entity_hit(sc_level *level, const sc_entity *projectile, const sc_hit_rules *rules,
                        sc_hit *hit);

// Returns the first thing that its velocity would carry it into.
sc_hit sc_find_hit(sc_level *level, const sc_entity *projectile, const sc_hit_rules *rules);

// Lists every entity on its way to a point, from the nearest, as an arrow finds them.
void sc_list_entity_hits(sc_level *level, const sc_entity *projectile, const sc_hit_rules *rules,
                         sc_vec to, sc_hits *hits);
