// What all projectiles do alike (the game's Projectile and ProjectileUtil): finding what is in
// their way, turning, being deflected, and hitting.
//
// Each type moves in its own `tick` hook, since the order of gravity, drag, the move and the hit
// differs among them, and passes its sc_hit_rules to the functions here.
#pragma once

#include "sim/entity/base_tick.h"
#include "sim/entity/move.h"
#include "sim/level/broadcasts.h"
#include "sim/level/damage.h"
#include "sim/level/game_events.h"
#include "sim/level/projectiles.h"
#include "sim/level/reads.h"

// What is in a projectile's way (the game's HitResult).
typedef struct {
    sc_entity *entity; // if it is not NULL, this is hit and no block is
    sc_block_hit block;
    sc_vec point; // where the flight ends, even if nothing is hit
} sc_hit;

// Returns whether anything is hit.
static inline bool sc_is_hit(const sc_hit *hit) {
    return hit->entity || hit->block.is_hit;
}

// What a type of projectile does when it hits. Any hook may be NULL.
typedef struct {
    // Returns whether it can hit that entity. `usual` is the answer for most projectiles.
    bool (*can_hit)(const sc_entity *projectile, const sc_entity *target, bool usual);
    void (*hit_entity)(sc_level *level, sc_entity *projectile, sc_entity *target);
    // These run just before and just after the block's own hook.
    void (*before_block)(sc_level *level, sc_entity *projectile, const sc_block_hit *hit);
    void (*hit_block)(sc_level *level, sc_entity *projectile, const sc_block_hit *hit);
    // Runs last, whatever was hit.
    void (*finish)(sc_level *level, sc_entity *projectile, const sc_hit *hit);
} sc_hit_rules;

// Reads or writes the NBT fields that all projectiles have.
void sc_projectile_fields(const sc_codec *codec, sc_entity *projectile);

// Reads or writes the item of a projectile, which is `usual` if the tag has none.
void sc_projectile_item_field(const sc_codec *codec, const char *name, sc_entity *projectile,
                              sc_item usual);

// Notes whether it has come clear of its owner, and of all that share a vehicle with its owner.
void sc_check_left_owner(sc_entity *projectile);

// Posts the game event of its launch, once, and runs the base tick, in which it may go through a
// portal. For any projectile but an arrow, which does so before it moves, it also checks whether it
// has left its owner.
void sc_projectile_base_tick(sc_level *level, sc_entity *projectile);

// Returns false, and names it as unsupported, if it is so fast that its flight would take too long
// to search.
bool sc_has_supported_speed(sc_level *level, const sc_entity *projectile);

// Puts it at the end of a straight flight, and lets the blocks on the way act on it.
void sc_fly_to(sc_level *level, sc_entity *projectile, sc_vec pos);

// Takes it through a portal that it has just entered, without waiting for its base tick.
static inline void sc_fly_through_portal(sc_level *level, sc_entity *projectile) {
    if (projectile->portal.entered != SC_BLOCK_AIR)
        level->rules.use_portal(projectile);
}

// Turns it a part of the way toward a rotation, by the shorter way round.
void sc_turn_toward(sc_entity *projectile, float yaw, float pitch, float part);

// Turns it a fifth of the way toward its motion (the game's updateRotation).
void sc_turn_with_flight(sc_entity *projectile);

// Does the same with the angles of a fireball, whose yaw is a half turn from a mob's (the game's
// rotateTowardsMovement).
void sc_turn_as_fireball(sc_entity *projectile, float part);

// Sends it back at half its speed, and scales that by `power` along each axis.
void sc_reverse_projectile(sc_entity *projectile, sc_vec power);

// Sends a fireball or a wind charge where `attacker` looks, and makes that its owner. Returns false
// for any other entity, and for one that cannot be deflected yet.
bool sc_deflect_by_attack(sc_entity *target, const sc_entity *attacker);

// Applies a hit, unless the entity that is hit deflects it. Returns whether it was deflected.
bool sc_hit_or_deflect(sc_level *level, sc_entity *projectile, const sc_hit_rules *rules,
                       const sc_hit *hit);

// Returns a damage source with the projectile's owner behind it.
static inline sc_damage_source sc_projectile_damage(const char *type, sc_entity *projectile) {
    return (sc_damage_source){
        .type = type, .direct = projectile, .attacker = sc_projectile_owner(projectile)};
}

// Returns its owner if that is a living entity, and otherwise NULL.
static inline sc_entity *sc_living_owner(const sc_entity *projectile) {
    sc_entity *owner = sc_projectile_owner(projectile);
    return owner && owner->living ? owner : NULL;
}

// Runs the enchantment effects that follow a hit, with whatever weapon the attacker holds.
void sc_after_projectile_attack(sc_entity *victim, sc_damage_source source);
