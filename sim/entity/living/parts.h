// What the files of this folder share, and nothing outside it needs.
#pragma once

#include "sim/entity/living/living.h"

// A hit leaves this many invulnerable ticks, of which the first half protect.
enum { SC_INVULNERABLE_TICKS = 20 };

// Turns a mob's body and head toward the way that it moves or looks.
void sc_turn_body(sc_entity *entity);

// Plays a mob's ambient sound, if the draw says that it is time.
void sc_tick_ambient_sound(sc_entity *entity);

// Puts off a mob's next ambient sound.
void sc_delay_ambient_sound(sc_entity *entity);

// Lets it jump or swim upward, if it is trying to.
void sc_try_jumping(sc_level *level, sc_entity *entity);

// Takes away the modifiers and the enchantments' effects of a stack that has left a slot.
void sc_stop_equipment_effects(sc_entity *entity, sc_equipment_slot slot, sc_stack stack);

// Returns how much of the damage its shield stops. It wears the shield, and may disable it.
float sc_block_with_shield(sc_level *level, sc_entity *entity, float damage,
                           sc_damage_source source);

// Plays the sound of a shield's having blocked.
void sc_play_block_sound(sc_entity *entity, sc_stack shield);

// Lets the effect `infested` release silverfish after a hit.
void sc_release_silverfish(sc_level *level, sc_entity *entity);
