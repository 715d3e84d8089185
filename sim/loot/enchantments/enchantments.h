// Enchantments, whose effects the packs define (the game's EnchantmentHelper). `effect` below is
// the short name of an effect component, such as "damage" or "prevent_equipment_drop".
#pragma once

#include "sim/level/living/attributes.h"
#include "sim/loot/rolls.h"

// Returns the stack's level of an enchantment, or 0.
int32_t sc_enchantment_level(sc_level *level, sc_stack stack, const char *enchantment);

// Returns the highest level of an enchantment among the equipment in which it works. The entity may
// be NULL.
int32_t sc_equipped_level(const sc_entity *entity, const char *enchantment);

// Returns the element for its level from a list such as "trident_sound", of the enchantment with
// the highest level that has one. It is NULL if there is none.
const cJSON *sc_enchantment_choice(sc_level *level, sc_stack stack, const char *effect);

// Returns the chance that a mob drops a piece of equipment, as Looting and the like change it.
float sc_enchanted_drop_chance(sc_entity *victim, sc_damage_source source, float chance);

// These return whether any of its enchantments is in that tag, or has that effect.
bool sc_has_enchantment_in(sc_level *level, sc_stack stack, const char *tag);
bool sc_has_enchantment_effect(sc_level *level, sc_stack stack, const char *effect);

// Returns `value` as the stack's value effects of that name change it. The situation gives what
// their requirements look at.
float sc_enchanted_value(const sc_loot_situation *situation, sc_stack stack, const char *effect,
                         float value);

// These return what the victim's equipment does about a damage source.
bool sc_is_immune_by_enchantment(sc_entity *victim, sc_damage_source source);
float sc_enchantment_protection(sc_entity *victim, sc_damage_source source);

// Runs the effects that follow a hit: those of the victim's equipment, and then the weapon's.
void sc_run_post_attack(sc_entity *victim, sc_damage_source source, sc_stack weapon);

// Runs the entity effects of that name, such as "projectile_spawned" or "hit_block", on the
// situation's entity. `owner` holds the stack, and may be NULL.
void sc_run_enchantment_effects(const sc_loot_situation *situation, sc_stack *stack,
                                sc_entity *owner, const char *effect);

// Runs the "tick" effects of a living entity's equipment.
void sc_tick_enchantments(sc_entity *entity);

// Starts and stops the effects that depend on where it is, such as Frost Walker's, for one slot.
// Call the second with the stack that has left the slot.
void sc_run_location_effects(sc_entity *entity, sc_equipment_slot slot);
void sc_stop_location_effects(sc_entity *entity, sc_equipment_slot slot, sc_stack stack);

// A list of attribute modifiers.
typedef SC_LIST(sc_attribute_modifier) sc_attribute_modifiers;

// Appends the modifiers that its enchantments give in that slot. Their ids last as long as the
// server.
void sc_list_enchantment_modifiers(sc_level *level, sc_stack stack, sc_equipment_slot slot,
                                   sc_attribute_modifiers *modifiers);

// Returns the stack as an enchantment provider of the packs enchants it. `special_multiplier` is
// that of the local difficulty.
sc_stack sc_enchant_from_provider(sc_level *level, sc_stack stack, const char *provider,
                                  float special_multiplier, sc_random *random);

// Wears a stack down by `amount`, less what its enchantments save, and returns whether it broke
// (the game's hurtAndBreak). `owner` may be NULL. A player in creative mode wears nothing down.
bool sc_wear_stack(sc_level *level, sc_stack *stack, int32_t amount, sc_entity *owner);
