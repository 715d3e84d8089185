// The effects with which an enchantment acts on an entity, or on the blocks around one.
#pragma once

#include "sim/level/living/attributes.h"
#include "sim/loot/enchantments/definitions.h"

// The stack whose enchantment acts (the game's EnchantedItemInUse).
typedef struct {
    sc_stack *stack;
    sc_entity *owner;       // or NULL
    sc_equipment_slot slot; // which gives the ids of its attribute modifiers
} sc_item_in_use;

// Runs an effect, at the level of the context's situation, on an entity at a position.
void sc_apply_entity_effect(const sc_loot_context *context, const cJSON *effect,
                            sc_item_in_use item, sc_entity *entity, sc_vec pos);

// Takes off the attribute modifiers that a "location_changed" effect has given an entity.
void sc_undo_entity_effect(const sc_loot_context *context, const cJSON *effect,
                           sc_equipment_slot slot, sc_entity *entity);

// Reads the modifier that an attribute effect gives in a slot. Returns false after an error.
bool sc_read_attribute_effect(const sc_loot_context *context, const cJSON *effect,
                              sc_equipment_slot slot, sc_attribute_modifier *modifier);

// These are the effects replace_block, replace_disk and set_block_properties.
void sc_replace_block_effect(const sc_loot_context *context, const cJSON *effect, sc_entity *entity,
                             sc_vec pos);
void sc_replace_disk_effect(const sc_loot_context *context, const cJSON *effect, sc_entity *entity,
                            sc_vec pos);
void sc_block_properties_effect(const sc_loot_context *context, const cJSON *effect,
                                sc_entity *entity, sc_vec pos);

// Returns the effect's level-based value under `key`, at the level of the context's situation.
float sc_effect_value(const sc_loot_context *context, const cJSON *effect, const char *key);
