// Going through the entries of one effect component, over the enchantments of a stack.
#pragma once

#include "sim/loot/enchantments/enchantments.h"
#include "sim/loot/enchantments/entity_effects.h"

// A slot that every enchantment works in, for a stack that is not equipped.
#define SC_ANY_SLOT SC_EQUIPMENT_SLOTS

// A visit to each entry of one effect component, over the enchantments of a stack.
typedef struct sc_effect_visit {
    const char *component;
    sc_item_in_use item;
    // Called with the enchantment's file, and with its level in the situation.
    void (*on_entry)(const sc_loot_context *context, const cJSON *entry,
                     struct sc_effect_visit *self);
    const char *enchanted; // if not NULL, only the entries whose "enchanted" is this are visited
    int index;             // how many entries have been visited
    float value;
    sc_random *random;                 // for value effects
    sc_attribute_modifiers *modifiers; // for attribute effects
} sc_effect_visit;

// Visits the entries on the stack in the visit's `item`.
void sc_visit_stack(const sc_loot_situation *situation, sc_effect_visit *self);

// Visits those on all that an entity wears and holds. The entity may be NULL.
void sc_visit_equipment(const sc_loot_situation *situation, sc_entity *wearer,
                        sc_effect_visit *self);

// Returns whether the requirements of an entry hold. They draw from the level's generator.
bool sc_meets_requirements(const sc_loot_context *context, const cJSON *entry);

// Returns the effect of an entry, which must have one.
const cJSON *sc_effect_in_entry(const sc_loot_context *context, const cJSON *entry);

// Returns the situation of an entity where it stands. The damage may be NULL.
sc_loot_situation sc_situation_of(sc_entity *entity, const sc_damage_source *source);
