// The state of the kinds of entity in this folder. That of arrows, fireworks and fishing bobbers,
// which items and loot need too, is in sim/level/projectiles.h.
#pragma once

#include "sim/level/projectiles.h"

// What a fireball gains in speed in each tick, unless its NBT says otherwise.
#define SC_FIREBALL_ACCELERATION 0.1

// A fireball, a wither skull or a wind charge (the game's AbstractHurtingProjectile).
typedef struct {
    sc_projectile_state projectile;
    double acceleration;
    int32_t power;        // of a ghast's fireball
    int32_t steady_ticks; // for which a new wind charge cannot be deflected
    bool is_dangerous;    // a blue wither skull
} sc_fireball_state;

static inline sc_fireball_state *sc_as_fireball(const sc_entity *entity) {
    g_assert(entity->kind == SC_KIND_FIREBALL);
    return entity->state;
}

// A shulker bullet.
typedef struct {
    sc_projectile_state projectile;
    sc_entity_ref target;
    sc_vec wanted;      // the velocity that it tends to
    int32_t direction;  // an sc_direction, or SC_DIRECTIONS when it flies straight at its target
    int32_t turn_ticks; // until it next chooses a direction
} sc_shulker_bullet_state;

static inline sc_shulker_bullet_state *sc_as_shulker_bullet(const sc_entity *entity) {
    g_assert(entity->kind == SC_KIND_SHULKER_BULLET);
    return entity->state;
}

// An entity that a cloud has affected, and the cloud's age when it can do so again.
typedef struct {
    int32_t id, until;
} sc_cloud_victim;

// An area effect cloud. Its age is the entity's `ticks`.
typedef struct {
    sc_entity_ref owner;
    sc_stack bottle; // holds its `potion_contents`, as a component
    float duration_scale, radius, radius_on_use, radius_per_tick;
    int32_t duration; // after the wait, or -1 for no end
    int32_t duration_on_use, wait_ticks, reapplication_ticks;
    bool is_waiting;
    SC_LIST(sc_cloud_victim) victims; // in the entity's arena
} sc_effect_cloud_state;

static inline sc_effect_cloud_state *sc_as_effect_cloud(const sc_entity *entity) {
    g_assert(entity->kind == SC_KIND_EFFECT_CLOUD);
    return entity->state;
}

// An evoker's fangs.
typedef struct {
    sc_entity_ref owner;
    int32_t warmup_ticks; // goes on counting down below 0
    int32_t life;
    bool has_risen;
} sc_evoker_fangs_state;

static inline sc_evoker_fangs_state *sc_as_evoker_fangs(const sc_entity *entity) {
    g_assert(entity->kind == SC_KIND_EVOKER_FANGS);
    return entity->state;
}

// A thrown eye of ender.
typedef struct {
    sc_stack stack;
    sc_vec target;
    int32_t life;
    bool has_target;
    bool survives; // it drops its item at the end
} sc_eye_of_ender_state;

static inline sc_eye_of_ender_state *sc_as_eye_of_ender(const sc_entity *entity) {
    g_assert(entity->kind == SC_KIND_EYE_OF_ENDER);
    return entity->state;
}
