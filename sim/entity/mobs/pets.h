// The animals that a player can tame and own (the game's TamableAnimal).
#pragma once

#include "sim/entity/mobs/mob.h"

// Returns whether it has an owner.
static inline bool sc_is_tame(const sc_entity *pet) {
    return sc_nbt_child(pet->rest, "Owner") != NULL;
}

// Returns whether that entity, which may be NULL, owns it.
bool sc_is_owned_by(const sc_entity *pet, const sc_entity *player);

// Gives a pet or a horse an owner.
void sc_tame(sc_entity *animal, const sc_entity *player);

// Uses up the held item, and tames the pet in one of `odds` tries. Returns whether it did.
bool sc_try_taming(sc_entity *pet, const sc_click *click, int32_t odds);

// Heals a pet that is hurt with its food, by the food's nutrition times `factor`.
bool sc_feed_to_heal(sc_entity *pet, const sc_click *click, float factor);

// Lets its owner tell it to sit or to stand, and returns whether the clicker is its owner.
bool sc_toggle_sitting(sc_entity *pet, const sc_click *click);

// Returns whether a wolf's armour takes that damage in its place.
bool sc_wolf_armour_absorbs(const sc_entity *wolf, sc_damage_source source);
