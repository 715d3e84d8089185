// Changes to the forms that items share with entities and block entities. Each takes NULL, or a
// tag of the wrong type, as those of edits.h do.
#pragma once

#include "sim/data/upgrades/edits.h"

// Replaces a number by the name at that index, or by the first if there is none there.
void sc_name_number(sc_upgrade *upgrade, sc_nbt *tag, const char *const *names, size_t count);

// Replaces the number of a dye colour by its name.
void sc_name_colour(sc_upgrade *upgrade, sc_nbt *tag);

// Replaces the number of a status effect by its id, under a new key (3568). A number that is no
// effect's meant none, and is taken out.
void sc_name_effect(sc_upgrade *upgrade, sc_nbt *owner, const char *old_key, const char *new_key);

// Gives a status effect's keys their names of 3568.
void sc_rename_effect_keys(sc_upgrade *upgrade, sc_nbt *effect);

// Gives the keys of an attribute modifier their names in lower case, and names its operation.
void sc_rename_modifier_keys(sc_upgrade *upgrade, sc_nbt *modifier);

// Gives each of a list of such modifiers an id in place of its UUID and name (3945). Of those that
// get the same id, one is left.
void sc_identify_modifiers(sc_upgrade *upgrade, sc_nbt *modifiers);

// Turns a head's owner, which is a name or {Name, Id, Properties}, into a profile.
void sc_owner_to_profile(sc_upgrade *upgrade, sc_nbt *owner);

// Takes a banner's name, which must be a string of JSON, and renames the illager banner ominous.
void sc_rename_illager_banner(sc_upgrade *upgrade, sc_nbt *name);

// Turns a lock's password into a predicate on the key's name (4068), or takes out an empty one.
void sc_password_to_lock(sc_upgrade *upgrade, sc_nbt *owner, const char *old_key,
                         const char *new_key);

// Takes out a lock that 1.21.2 made of an empty password (4176).
void sc_drop_empty_lock(sc_upgrade *upgrade, sc_nbt *owner, const char *key);

// Turns a pot's list of sherds into a compound of its four sides (4996).
void sc_sherds_to_sides(sc_upgrade *upgrade, sc_nbt *sherds);

// Returns whether an item stack, in its form from 1.20.5 on, is empty.
bool sc_is_empty_stack(const sc_nbt *stack);
