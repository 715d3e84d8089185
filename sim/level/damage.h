// Damage sources, and the way in which damage, fire and falls reach any entity.
#pragma once

#include "sim/level/entities.h"

// Returns a damage source of that type that no entity is behind.
static inline sc_damage_source sc_damage_of(const char *type) {
    return (sc_damage_source){.type = type};
}

// Returns whether the source's type is in a tag of damage types, such as "is_fire".
bool sc_damage_is(sc_level *level, sc_damage_source source, const char *tag);

// Deals damage, unless the entity is immune to that source. Returns whether it counted as a hit.
bool sc_entity_hurt(sc_level *level, sc_entity *entity, float damage, sc_damage_source source);

// Sets it on fire for at least that many ticks (the game's igniteForTicks).
void sc_ignite(sc_entity *entity, int32_t ticks);

// Puts out its fire (the game's extinguishFire).
void sc_extinguish(sc_entity *entity);

// Lets it, or its passengers, take the consequences of a fall. Returns whether it was hurt.
bool sc_cause_fall_damage(sc_level *level, sc_entity *entity, double distance, float multiplier,
                          sc_damage_source source);
