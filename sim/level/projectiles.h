// Projectiles, as the blocks and items that launch them, or are hit by them, see them. Their rules
// are in sim/entity/projectiles.
#pragma once

#include "sim/level/clip.h"
#include "sim/level/entity_refs.h"

// The game's 180 / pi, which is a float.
#define SC_DEGREES_PER_RADIAN 57.2957763671875

// What every projectile has. The state of each kind of projectile starts with it.
typedef struct {
    sc_entity_ref owner;
    sc_entity_ref last_deflector; // it is not deflected twice in a row by the same entity
    sc_stack stack;               // the item that it is, or that it is picked up as
    sc_stack weapon;              // what fired it, or nothing
    sc_block_hit hit;             // where it hits a block, for the `on_projectile_hit` hook
    bool lists_hit_block;         // its `can_break` lists that block
    bool has_left_owner;          // until then it cannot hit its owner
    bool has_been_shot;           // it has posted its game event
    int32_t ticket_ticks;         // until an ender pearl renews its ticket
} sc_projectile_state;

// Returns whether it is a projectile of any kind.
static inline bool sc_is_projectile(const sc_entity *entity) {
    return entity->kind >= SC_KIND_ARROW && entity->kind <= SC_KIND_FISHING_BOBBER;
}

// Returns what it has as a projectile.
static inline sc_projectile_state *sc_as_projectile(const sc_entity *entity) {
    g_assert(sc_is_projectile(entity));
    return entity->state;
}

// Who may pick an arrow up, with the game's numbers.
enum { SC_PICKUP_DISALLOWED, SC_PICKUP_ALLOWED, SC_PICKUP_CREATIVE_ONLY };

// The most entities that an arrow can pierce.
enum { SC_MAX_PIERCED = 128 };

// An arrow, a spectral arrow or a trident (the game's AbstractArrow).
typedef struct {
    sc_projectile_state projectile;
    double base_damage;
    int32_t pickup; // an SC_PICKUP_ value
    int32_t pierce_level;
    int32_t life;            // in a block; it despawns after a minute of that
    int32_t shake_ticks;     // after it lands, during which nobody can pick it up
    int32_t ticks_in_ground; // since it last landed
    int32_t glow_ticks;      // what a spectral arrow gives
    sc_state stuck_in;
    bool has_stuck_in; // `stuck_in` is set
    bool is_in_ground, is_critical;
    bool has_dealt_damage; // a trident hits only once
    bool is_returning;     // a loyal trident has set off back
    const char *hit_sound; // a short name, or NULL for that of its type
    int32_t pierced_count, pierced_ids[SC_MAX_PIERCED];
} sc_arrow_state;

static inline sc_arrow_state *sc_as_arrow(const sc_entity *entity) {
    g_assert(entity->kind == SC_KIND_ARROW);
    return entity->state;
}

// A firework rocket.
typedef struct {
    sc_projectile_state projectile;
    sc_entity_ref carrier; // the gliding entity that it speeds up
    int32_t life, lifetime;
    bool is_shot_at_angle; // it keeps its velocity, and does not climb
} sc_firework_state;

static inline sc_firework_state *sc_as_firework(const sc_entity *entity) {
    g_assert(entity->kind == SC_KIND_FIREWORK);
    return entity->state;
}

// What a fishing bobber is doing.
enum { SC_BOBBER_FLYING, SC_BOBBER_HOOKED, SC_BOBBER_FLOATING };

// A fishing bobber.
typedef struct {
    sc_projectile_state projectile;
    sc_entity_ref hooked;
    int32_t phase;                                  // an SC_BOBBER_ value
    int32_t life;                                   // on the ground
    int32_t wait_ticks, approach_ticks, bite_ticks; // what is left of each stage of a catch
    int32_t dry_ticks;                              // for which it has been out of the water
    int32_t luck, lure_ticks;                       // from the rod's enchantments
    float fish_angle;                               // from which the fish comes
    bool is_in_open_water;
} sc_bobber_state;

static inline sc_bobber_state *sc_as_bobber(const sc_entity *entity) {
    g_assert(entity->kind == SC_KIND_FISHING_BOBBER);
    return entity->state;
}

// Returns whether it is a wind charge of either type.
static inline bool sc_is_wind_charge(const sc_entity *entity) {
    return entity->type == SC_ENTITY_WIND_CHARGE || entity->type == SC_ENTITY_BREEZE_WIND_CHARGE;
}

// These return the rotation of a projectile that points along a vector. Its yaw runs the other way
// from a mob's.
static inline float sc_yaw_of_flight(sc_vec way) {
    return (float)(sc_atan2(way.x, way.z) * SC_DEGREES_PER_RADIAN);
}
static inline float sc_pitch_of_flight(sc_vec way) {
    return (float)(sc_atan2(way.y, sqrt(sc_vec_horizontal_squared(way))) * SC_DEGREES_PER_RADIAN);
}

// Returns the entity that launched a projectile. It is NULL for none, and for any other entity.
sc_entity *sc_projectile_owner(const sc_entity *projectile);

// Spawns, at rest, the projectile that one of these items becomes, such as a tipped arrow or a
// firework rocket. `owner` may be NULL, and `weapon` empty. Returns NULL for any other item.
sc_entity *sc_spawn_projectile(sc_level *level, sc_stack ammunition, sc_vec pos, sc_entity *owner,
                               sc_stack weapon);

// Sends a projectile along a direction, with a spread from its own generator (the game's shoot).
void sc_shoot(sc_entity *projectile, sc_vec direction, float speed, float inaccuracy);

// Sends it where the shooter looks, and adds the shooter's motion (the game's shootFromRotation).
void sc_shoot_from(sc_entity *projectile, const sc_entity *shooter, float pitch_offset, float speed,
                   float inaccuracy);

// How a dispenser shoots an item (the game's DispenseConfig).
typedef struct {
    float speed, inaccuracy;
    int32_t event; // the level event of the shot, or 0 for the usual one
} sc_dispense_config;

// Returns that for an item, or NULL if the item is not one that becomes a projectile in that way.
const sc_dispense_config *sc_dispense_config_of(sc_item item);

// Spawns the projectile of such an item, and shoots it in that direction as a dispenser does.
sc_entity *sc_dispense_projectile(sc_level *level, sc_stack stack, sc_vec pos, sc_direction way);

// Returns whether its owner and the game rules let it change a block (the game's mayInteract).
bool sc_projectile_may_interact(sc_level *level, const sc_entity *projectile);

// Returns whether it breaks such blocks as a decorated pot (the game's mayBreak). Call it
// only from an `on_projectile_hit` hook.
bool sc_projectile_may_break(sc_level *level, const sc_entity *projectile);

// An ominous item spawner, which a trial spawner fills.
typedef struct {
    sc_stack stack;
    int64_t delay_ticks;
} sc_item_spawner_state;

static inline sc_item_spawner_state *sc_as_item_spawner(const sc_entity *entity) {
    g_assert(entity->kind == SC_KIND_ITEM_SPAWNER);
    return entity->state;
}
