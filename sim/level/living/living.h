// What mobs, armour stands and players share (the game's LivingEntity), as far as blocks, loot and
// projectiles need it. Their rules are in sim/entity/living.
#pragma once

#include "sim/level/entity_refs.h"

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

// The game's Pose, in its order.
typedef enum {
    SC_POSE_STANDING,
    SC_POSE_FALL_FLYING,
    SC_POSE_SLEEPING,
    SC_POSE_SWIMMING,
    SC_POSE_SPIN_ATTACK,
    SC_POSE_CROUCHING,
    SC_POSE_LONG_JUMPING,
    SC_POSE_DYING,
    SC_POSE_CROAKING,
    SC_POSE_USING_TONGUE,
    SC_POSE_SITTING,
    SC_POSE_ROARING,
    SC_POSE_SNIFFING,
    SC_POSE_EMERGING,
    SC_POSE_DIGGING,
    SC_POSE_SLIDING,
    SC_POSE_SHOOTING,
    SC_POSE_INHALING,
    SC_POSES,
} sc_entity_pose;

// The size of a living entity, in blocks (the game's EntityDimensions).
typedef struct {
    float width, height, eye_height;
    float seat_height, rider_drop; // where it carries a passenger, and how low it sits as one
} sc_dimensions;

// Returns the size with every length multiplied.
static inline sc_dimensions sc_scale_dimensions(sc_dimensions size, float factor) {
    return (sc_dimensions){size.width * factor, size.height * factor, size.eye_height * factor,
                           size.seat_height * factor, size.rider_drop * factor};
}

// The chance that a mob drops a piece of its equipment, and the chance that stands for always.
#define SC_USUAL_DROP_CHANCE 0.085F
#define SC_GUARANTEED_DROP 2.0F

// The state of a living entity.
typedef struct sc_living {
    const struct sc_living_rules *rules; // living_rules.h
    void *own;                           // the state of its type, `rules->state_bytes` long
    struct sc_attribute_map *attributes; // private to attributes.c
    struct sc_active_effects *effects;   // effects.h; NULL until it first has one

    bool has_no_ai, is_marker;
    bool is_small;      // a small armour stand, or a baby that never grows up
    bool is_persistent; // it never despawns
    bool is_left_handed, can_pick_up_loot;
    bool breathes_under_water;
    int32_t age;           // negative for a baby, and counts up to 0
    int32_t idle_ticks;    // spent far from players (the game's noActionTime)
    int32_t ambient_ticks; // the more there are, the likelier its ambient sound is
    sc_entity_pose pose;
    sc_dimensions size;
    float scale; // the value of that attribute when `size` was set

    float health, absorption, last_damage;
    // These start at 20. While more than 10 are left, only damage above `last_damage` counts.
    int32_t invulnerable_ticks;
    int32_t hurt_ticks;               // for which it flashes red
    int32_t dead_ticks;               // since its health reached 0
    bool is_dead;                     // it has died, and dropped its loot
    bool skips_experience;            // a sculk catalyst has taken it
    int32_t experience;               // what a mob drops (the game's xpReward)
    sc_entity_ref last_attacker;      // the game's lastHurtByMob
    int32_t last_attacked_at;         // its own `ticks` then
    sc_entity_ref last_player;        // who has the credit if it dies
    int32_t last_player_ticks;        // for how much longer
    int32_t arrow_count, arrow_ticks; // the arrows that stick in it, and the time until one goes
    sc_pos last_pos;                  // where its enchantments last saw it
    bool has_last_pos;
    // For each slot, a bit for each "location_changed" effect of its enchantments that is in force.
    int32_t active_enchantment_effects[SC_EQUIPMENT_SLOTS];

    sc_stack equipment[SC_EQUIPMENT_SLOTS];      // unused by a player: ask sc_equipment
    sc_stack last_equipment[SC_EQUIPMENT_SLOTS]; // that whose modifiers it has
    float drop_chances[SC_EQUIPMENT_SLOTS];

    sc_vec input; // to the left, up and forward (the game's xxa, yya and zza)
    float speed, head_yaw, body_yaw;
    float steady_head_yaw; // where a mob's head has pointed for `steady_head_ticks`
    int32_t steady_head_ticks;
    bool is_moved_by_client; // a player whose falls count only as its client reports them
    bool is_jumping, is_sprinting, is_swimming, is_gliding;
    int32_t jump_delay, glide_ticks;
    // A wind charge or a mace has thrown it up from `impulse_pos`, so only a fall below that hurts.
    bool has_impulse;
    sc_vec impulse_pos;
    int32_t impulse_grace_ticks;
} sc_living;

// Frees what a living entity's state owns.
void sc_living_free(sc_living *living);

// Returns whether it is a mob: a living entity other than a player, an armour stand or a mannequin.
static inline bool sc_is_mob(const sc_entity *entity) {
    return entity->kind == SC_KIND_LIVING && entity->type != SC_ENTITY_ARMOR_STAND &&
           entity->type != SC_ENTITY_MANNEQUIN;
}

// Returns who has the credit for its death: the last player to hurt it, or else the last living
// entity, or NULL.
sc_entity *sc_kill_credit(sc_entity *entity);

// Returns whether it is in the world and, if it is a living entity, has health left.
static inline bool sc_is_alive(const sc_entity *entity) {
    return !entity->is_removed && (!entity->living || entity->living->health > 0);
}

// Returns whether it is a player in that game mode.
bool sc_is_player_in(const sc_entity *entity, sc_game_mode mode);

// Returns whether it is a player whom ordinary damage spares.
static inline bool sc_is_invulnerable_player(const sc_entity *entity) {
    return sc_is_player_in(entity, SC_CREATIVE) || sc_is_player_in(entity, SC_SPECTATOR);
}

// Returns whether it is a baby.
bool sc_is_baby(const sc_entity *entity);

// Returns whether it is of an age and a type that drops experience when a player kills it.
bool sc_drops_experience(const sc_entity *entity);

// Returns whether it is a player who flies, as one can in creative mode.
bool sc_is_flying(const sc_entity *entity);

// Returns whether it is sneaking. Only a player can be.
bool sc_is_sneaking(const sc_entity *entity);

// Returns the value of its attribute `max_health`.
float sc_max_health(const sc_entity *entity);

// These set its health and its absorption, within 0 and their maximums.
void sc_set_health(sc_entity *entity, float health);
void sc_set_absorption(sc_entity *entity, float absorption);

// Starts or stops its sprinting, with the modifier of its speed.
void sc_set_sprinting(sc_entity *entity, bool is_sprinting);

// Spares it the damage of a fall back to `pos`, as a wind charge does.
void sc_ignore_fall_to(sc_entity *entity, sc_vec pos);

// Returns the ticks for which any entity can hold its breath.
int32_t sc_max_air(const sc_entity *entity);

// Gives a living entity health, up to its maximum.
void sc_heal(sc_entity *entity, float amount);

// Knocks a living entity back, away from the direction (x, z).
void sc_knock_back(sc_entity *entity, double strength, double x, double z);
