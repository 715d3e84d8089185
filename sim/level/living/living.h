// What mobs, armour stands and players share (the game's LivingEntity), as far as blocks, loot and
// projectiles need it. Their rules are in sim/entity/living.
#pragma once

#include "sim/level/entities.h"

// The game's EquipmentSlot, in its order.
typedef enum {
    SC_MAINHAND,
    SC_OFFHAND,
    SC_FEET,
    SC_LEGS,
    SC_CHEST,
    SC_HEAD,
    SC_BODY,
    SC_SADDLE,
    SC_EQUIPMENT_SLOTS,
} sc_equipment_slot;

// The state of a living entity.
typedef struct sc_living {
    bool has_no_ai, is_marker, is_small;
    bool is_persistent;         // it never despawns
    int32_t age;                // negative for a baby, and counts up to 0
    int32_t idle_ticks;         // spent far from players (the game's noActionTime)
    int32_t invulnerable_ticks; // while these last, only damage above `last_damage` counts
    int32_t dead_ticks;         // since its health reached 0
    float health, last_damage;
} sc_living;

// Returns whether it is in the world and, if it is a living entity, has health left.
static inline bool sc_is_alive(const sc_entity *entity) {
    return !entity->is_removed && (!entity->living || entity->living->health > 0);
}

// Returns whether it is a baby.
bool sc_is_baby(const sc_entity *entity);

// Returns whether it is sneaking. Only a player can be.
bool sc_is_sneaking(const sc_entity *entity);

// Gives a living entity health, up to its maximum.
void sc_heal(sc_entity *entity, float amount);

// Knocks a living entity back, away from the direction (x, z).
void sc_knock_back(sc_entity *entity, double strength, double x, double z);
