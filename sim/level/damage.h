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

// Returns a damage source that an entity deals by itself, as in a melee attack.
static inline sc_damage_source sc_damage_by(const char *type, sc_entity *attacker) {
    return (sc_damage_source){.type = type, .direct = attacker, .attacker = attacker};
}

// Returns whether the source is of that type, which is given by its short name.
bool sc_damage_has_type(sc_damage_source source, const char *type);

// Returns where the damage came from, or NULL if it came from nowhere.
const sc_vec *sc_damage_origin(sc_damage_source source);

// Returns the weapon behind the damage, which may be empty.
sc_stack sc_damage_weapon(sc_level *level, sc_damage_source source);

// Returns whether the entity is immune to the source in one of the ways that all entities share.
bool sc_is_immune(sc_level *level, const sc_entity *entity, sc_damage_source source);

// Returns whether fire and lava do nothing to it.
bool sc_is_fireproof(const sc_entity *entity);

// Returns whether it is on fire.
static inline bool sc_is_on_fire(const sc_entity *entity) {
    return entity->fire_ticks > 0 && !sc_is_fireproof(entity);
}

// Sets its fire ticks. A player whom nothing hurts burns for one tick at most.
void sc_set_fire_ticks(sc_entity *entity, int32_t ticks);

// Returns whether rain falls on its feet or its head.
bool sc_is_in_rain(const sc_entity *entity);

// Kills it as the command does: a living entity takes endless damage, and any other is removed.
void sc_kill(sc_level *level, sc_entity *entity);

// Passes a fall on to the entity's passengers.
void sc_pass_fall_to_passengers(sc_level *level, sc_entity *entity, double distance,
                                float multiplier, sc_damage_source source);

// What the packs' damage type says of a source, besides its tags.
typedef struct {
    float exhaustion;            // that it costs a player
    bool scales_with_difficulty; // when it hurts a player
    const char *effects;         // such as "burning", which picks a player's hurt sound
} sc_damage_type;

// Reads that from the packs. If they lack the type, the level fails.
sc_damage_type sc_damage_type_of(sc_level *level, sc_damage_source source);

// Returns whether the stack's `damage_resistant` component spares it that damage.
bool sc_stack_resists(sc_level *level, sc_stack stack, sc_damage_source source);
