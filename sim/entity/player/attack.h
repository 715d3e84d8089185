// What the ways of attacking share: a swing, a spear's thrust or charge, and a spin with Riptide.
#pragma once

#include "sim/entity/player/parts.h"

// One blow.
typedef struct {
    sc_entity *player, *target;
    sc_equipment_slot hand;
    sc_stack weapon;
    sc_damage_source source;
    sc_vec old_velocity; // the target's
} sc_blow;

// How near and how far a weapon hits, and by how much it may miss (the game's AttackRange).
typedef struct {
    float least, most, margin;
} sc_attack_range;

// Returns the range of a weapon in that player's hand.
sc_attack_range sc_attack_range_of(const sc_entity *entity, sc_stack weapon);

// Returns whether the player has waited long enough for a weapon that needs a full charge.
bool sc_is_charged_for(const sc_entity *entity, sc_stack weapon);

// Returns how much of its strength it has back since its last attack, from 0 to 1.
float sc_attack_strength(const sc_entity *entity);

// Returns what is left of a blow's damage at that strength.
static inline float sc_weakened(float damage, float strength) {
    return damage * (0.2F + strength * strength * 0.8F);
}

// Returns whether a blow goes on to the target. What hangs on a wall takes it here and now.
bool sc_takes_blows(sc_entity *entity, sc_entity *target);

// Describes a blow with what is in that hand.
sc_blow sc_blow_at(sc_entity *entity, sc_entity *target, sc_equipment_slot hand);

// Returns a value, such as the damage, as the weapon's enchantments change it for that victim.
float sc_enchanted_for(const sc_blow *blow, sc_entity *victim, const char *effect, float value);

// Sends a fireball or a wind charge back the way that the player looks. Returns whether it did.
bool sc_deflect_by_blow(const sc_blow *blow);

// Knocks the target back by the weapon's own strength plus `more`.
void sc_knock_target_back(const sc_blow *blow, float more);

// Lets the weapon and its enchantments act on the target, and wears the weapon down.
void sc_finish_blow(const sc_blow *blow, bool has_hurt);

// Runs the effects of enchantments that follow any attack, such as Lunge's.
void sc_follow_through(sc_entity *entity);

// Returns whether a blow with a mace would be a smash.
bool sc_would_smash(const sc_entity *entity, sc_stack weapon);

// Returns the damage that a smash adds.
float sc_smash_damage(const sc_blow *blow);

// Stops the player's fall, and throws back those near the target.
void sc_smash(const sc_blow *blow);

// Lets a spear that is held out hurt what the player runs into.
void sc_tick_charge(sc_entity *entity, const sc_nbt *kinetic_weapon);

// Counts a spin with Riptide down, and hits what the player has met since it was at `before`.
void sc_tick_spin_attack(sc_entity *entity, sc_box before);
