// What every entity does in a tick, whatever its kind: fluids, fire, gravity, passengers and
// pushing.
#pragma once

#include "sim/level/entities.h"

// Ticks an entity that is no passenger, and then its passengers, which it puts in their seats.
void sc_tick_entity(sc_level *level, sc_entity *entity);

// Applies fluids, burning and the void (the game's baseTick). Most kinds call it in their tick.
void sc_base_tick(sc_level *level, sc_entity *entity);

// Measures how deep the entity is in water and in lava, and lets their currents push it.
void sc_update_fluid_contact(sc_level *level, sc_entity *entity);

// Removes the entity if it has fallen far below the world, or hurts it if it is living.
void sc_check_void(sc_level *level, sc_entity *entity);

// Returns the downward speed, in blocks a tick, that it gains in each tick.
double sc_gravity_of(const sc_entity *entity);

// Returns the same as slow falling lessens it.
double sc_effective_gravity(const sc_entity *entity);

// Adds a tick of gravity to its velocity.
static inline void sc_apply_gravity(sc_entity *entity) {
    if (sc_gravity_of(entity) != 0)
        sc_add_velocity(entity, 0, -sc_gravity_of(entity), 0);
}

// Returns whether it was in water when fluids were last measured.
static inline bool sc_is_in_water(const sc_entity *entity) {
    return entity->fluid_depth[SC_WATER] > 0;
}

// Returns the same for lava. As in the game, it is false in an entity's first tick.
static inline bool sc_is_in_lava(const sc_entity *entity) {
    return entity->fluid_depth[SC_LAVA] > 0 && !entity->is_new;
}

// Ends a fall, and lets the block that it has landed on decide what that does to it.
void sc_land(sc_level *level, sc_entity *entity);

// Adds a move along y to its fall, and ends that if it is on the ground (the game's
// checkFallDamage).
void sc_check_fall(sc_level *level, sc_entity *entity, double rise);

// Pushes two overlapping entities away from each other. It is the usual `pushed_by` hook.
void sc_push_apart(sc_level *level, sc_entity *entity, sc_entity *other);

// Lets `other` push against the entity, by the entity's own hook.
static inline void sc_push_entity(sc_level *level, sc_entity *entity, sc_entity *other) {
    if (sc_entity_rules_of(level, entity)->pushed_by)
        sc_entity_rules_of(level, entity)->pushed_by(level, entity, other);
}
