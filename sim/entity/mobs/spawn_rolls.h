// The rolls that mobs get when they spawn (the game's finalizeSpawn). Unless a function says
// otherwise, they come from the level's generator.
#pragma once

#include "sim/entity/mobs/mob.h"

// The `baby_chance` of a group that has no babies, and so makes no draw for them.
#define SC_NO_BABIES (-1.0F)

// Makes all the rolls of a mob, which is one of that group.
void sc_roll_mob(sc_level *level, sc_entity *mob, sc_spawn_reason reason, sc_spawn_group *group);

// Makes those that all share: whether an animal is a baby, the follow range, and left-handedness.
void sc_finalize_mob(sc_mob_spawn *spawn);

// Starts the group, with that chance of babies, if this is its first mob. Returns whether it is.
bool sc_start_group(sc_mob_spawn *spawn, float baby_chance);

// Puts one item in a slot.
void sc_give_item(sc_entity *mob, sc_equipment_slot slot, sc_item item);

// May give it armour, the more often the higher the local difficulty is.
void sc_roll_armour(sc_mob_spawn *spawn);

// May enchant its weapon, and then each piece of its armour.
void sc_roll_enchantments(sc_mob_spawn *spawn);

// Spawns a mob where this one is and makes its rolls, for the caller to seat one on the other.
// `group` may be NULL. Returns NULL if the difficulty forbids the type.
sc_entity *sc_spawn_companion(sc_mob_spawn *spawn, sc_entity_type type, sc_spawn_reason reason,
                              sc_spawn_group *group);

// Adds a saved modifier to an attribute.
void sc_add_bonus(sc_entity *mob, sc_attribute attribute, const char *id, double amount,
                  sc_modifier_operation operation);
