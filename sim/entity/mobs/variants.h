// The variants of mobs that the packs define, in registries such as `pig_variant` and
// `pig_sound_variant`. With packs that have none, a mob keeps its default and no draw is made.
#pragma once

#include "sim/entity/mobs/mob.h"

// Returns whether the biome where the mob is has that tag.
bool sc_is_in_biome(const sc_entity *mob, const char *tag);

// Draws among the variants whose spawn conditions hold with the highest priority.
void sc_roll_variant(sc_mob_spawn *spawn);

// Draws any of its sound variants.
void sc_roll_sound_variant(sc_entity *mob, sc_random *random);

// Returns a sound of its sound variant, by a field such as "eat_sound", or `usual` if the packs
// have none.
const char *sc_variant_sound_named(const sc_entity *mob, const char *field, const char *usual);

// The `sound` hook of a mob that has sound variants.
const char *sc_variant_sound(sc_entity *mob, sc_living_sound sound, const char *usual);

// The `finalize` hook of pigs, cows and chickens.
void sc_finalize_farm_animal(sc_mob_spawn *spawn);

// Gives a newborn one parent's field, by a draw from the first parent's generator.
void sc_inherit_field(sc_entity *baby, sc_entity *parent, const sc_entity *partner,
                      const char *name);

// The `inherit` hook that does so for `variant`.
void sc_inherit_variant(sc_entity *baby, sc_entity *parent, sc_entity *partner);

// Returns the colour of the dye that two dyes craft into, or else draws one of the two.
int32_t sc_bred_colour(sc_level *level, int32_t first, int32_t second);

// Returns the colour of the dye that the clicker holds, from 0 to 15, or -1 for any other item.
int32_t sc_held_dye(const sc_click *click);
