// The attributes of a living entity, such as its armour or its speed, and their modifiers.
#pragma once

#include "sim/data/living_tables.h"
#include "sim/level/living/living.h"

// How a modifier's amount counts.
typedef enum {
    SC_ADD_VALUE,
    SC_ADD_MULTIPLIED_BASE,
    SC_ADD_MULTIPLIED_TOTAL
} sc_modifier_operation;

// The game's AttributeModifier, with the attribute that it is for.
typedef struct {
    sc_attribute attribute;
    const char *id; // a full identifier; adding the modifier copies it
    double amount;
    sc_modifier_operation operation;
    bool is_saved; // it is in the entity's NBT, as one from equipment is not
} sc_attribute_modifier;

// Finds an attribute by its id, or returns -1.
int sc_attribute_find(const char *name);

// Returns whether the entity's type has that attribute.
bool sc_has_attribute(const sc_entity *entity, sc_attribute attribute);

// Returns an attribute's value with its modifiers, or its default for an entity that lacks it.
double sc_attribute_value(const sc_entity *entity, sc_attribute attribute);

// These read and set the value before modifiers.
double sc_attribute_base(const sc_entity *entity, sc_attribute attribute);
void sc_set_attribute_base(sc_entity *entity, sc_attribute attribute, double base);

// Adds a modifier, in place of any that has its id.
void sc_add_modifier(sc_entity *entity, sc_attribute_modifier modifier);

// Removes the modifier of that id, if there is one.
void sc_remove_modifier(sc_entity *entity, sc_attribute attribute, const char *id);

// Returns the modifier of that id, or NULL.
const sc_attribute_modifier *sc_modifier_of(const sc_entity *entity, sc_attribute attribute,
                                            const char *id);

// Gives a new living entity the attributes of its type.
void sc_start_attributes(sc_entity *entity);

// Frees a living entity's attributes.
void sc_free_attributes(sc_living *living);

// Reads or writes the list `attributes`. A snapshot also has the modifiers that are not saved.
void sc_attribute_fields(const sc_codec *codec, sc_entity *entity);

// The names of the operations, as the packs and NBT spell them.
extern const char *const sc_operation_names[SC_ADD_MULTIPLIED_TOTAL + 1];

// Reads a modifier for an attribute, which may be -1, and returns false unless it is whole. Its id
// points into the tag.
bool sc_modifier_from_nbt(const sc_nbt *tag, int attribute, sc_attribute_modifier *modifier);
