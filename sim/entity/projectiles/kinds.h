// The rules of each kind of entity in this folder, and what they ask of each other.
#pragma once

#include "sim/entity/projectiles/hit_search.h"
#include "sim/entity/projectiles/states.h"
#include "sim/level/living/effects.h"

// The hooks of each kind, which the rulebook lists.
extern const sc_entity_rules sc_arrow_entity_rules, sc_fireball_entity_rules,
    sc_thrown_entity_rules, sc_firework_entity_rules, sc_llama_spit_entity_rules,
    sc_shulker_bullet_entity_rules, sc_fishing_bobber_entity_rules, sc_effect_cloud_entity_rules,
    sc_evoker_fangs_entity_rules, sc_eye_of_ender_entity_rules, sc_item_spawner_entity_rules;

// What the types that have a file of their own do when they hit.
extern const sc_hit_rules sc_arrow_hit_rules, sc_trident_hit_rules, sc_wind_charge_hit_rules,
    sc_ender_pearl_hit_rules, sc_potion_hit_rules;

// Returns the gravity of a projectile, in blocks a tick in each tick.
double sc_projectile_gravity(const sc_entity *projectile);

// Returns the weapon of an arrow, which may be empty. A trident is its own.
sc_stack *sc_arrow_weapon(const sc_entity *arrow);

// Returns a trident's level of Loyalty, and 0 for any other arrow.
int32_t sc_loyalty_of(sc_entity *arrow);

// Steers a loyal trident back to its owner, once it has hit something. This may remove it.
void sc_return_trident(sc_level *level, sc_entity *trident);

// Makes a wind charge burst at that point.
void sc_burst_wind_charge(sc_level *level, sc_entity *charge, sc_vec centre);

// The `hit_entity` hook of snowballs, eggs and ender pearls.
void sc_hit_by_thrown(sc_level *level, sc_entity *projectile, sc_entity *target);

// Returns whether an ender pearl is to vanish, since its owner has died.
bool sc_has_lost_thrower(const sc_entity *pearl);

// Renews the ticket of a player's ender pearl, if that is due.
void sc_keep_pearl_loaded(sc_level *level, sc_entity *pearl);

// Appends the effects of a stack's potion, with their durations scaled by `scale`.
void sc_list_scaled_effects(sc_level *level, sc_stack stack, float scale, sc_effects *effects);

// Sends the level events of a bottle that breaks.
void sc_announce_splash(const sc_entity *bottle, int32_t colour, bool is_instant);

// Returns whether potions and clouds act on the entity (the game's isAffectedByPotions).
bool sc_is_affected_by_potions(const sc_entity *entity);

// Spawns a cloud of radius 3 that holds a `potion_contents` component, which may be NULL.
sc_entity *sc_spawn_effect_cloud(sc_level *level, sc_vec pos, const sc_nbt *contents,
                                 const sc_entity *owner);

// Sets a cloud's radius and its box.
void sc_set_cloud_radius(sc_entity *cloud, float radius);

// Sends an eye of ender off toward a point (the game's signalTo).
void sc_aim_eye_of_ender(sc_entity *eye, sc_vec target);

// Runs a tick of the wait for a fish, for a bobber that floats in that block.
void sc_wait_for_fish(sc_level *level, sc_entity *bobber, sc_pos pos, sc_random *shared);

// Returns whether a bobber's owner can go on fishing with it.
bool sc_is_fishing_with(const sc_entity *player, const sc_entity *bobber);

// Casts a bobber with the fishing rod in the hand, or reels in the one that is out.
void sc_use_fishing_rod(sc_level *level, const sc_click *click);
