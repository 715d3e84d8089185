// The sounds that come from entities. The usual way to play one is sc_entity_sound.
#pragma once

#include "sim/level/broadcasts.h"
#include "sim/level/living/living_rules.h"

// Returns the category of the entity's sounds, such as "hostile".
const char *sc_sound_category(const sc_entity *entity);

// Plays a sound for every player from where the entity is, even if it is silent.
void sc_sound_at_entity(const sc_entity *entity, const char *sound, float volume, float pitch);

// Draws a pitch within `spread` of `middle`, with two draws from the entity's generator.
float sc_varied_pitch(sc_entity *entity, float middle, float spread);

// Plays the hiss of its fire going out.
void sc_play_extinguish_sound(sc_entity *entity);

// Returns the id of the sound in a field of a component, which may be NULL, or else `absent`.
const char *sc_sound_in(const sc_nbt *component, const char *field, const char *absent);

// Returns the short name of one of its sounds, or NULL. `source` is NULL but for SC_SOUND_HURT.
const char *sc_living_sound_of(sc_entity *entity, sc_living_sound sound,
                               const sc_damage_source *source);

// Plays a living entity's sound of a small or a big fall.
void sc_play_fall_sound(sc_entity *entity, bool is_big);
