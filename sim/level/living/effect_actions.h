// What each status effect does when it starts, and in a tick. sim/entity/living/death_effects.c has
// what some do on a hit or on a death.
#pragma once

#include "sim/level/living/effects.h"

// Makes the attribute modifier of a type of effect agree with the level that the entity has of it.
void sc_update_effect_modifier(sc_entity *entity, sc_effect_type type);

// Runs when an effect was given, even if a stronger one hides it.
void sc_start_effect(sc_entity *entity, sc_effect effect, bool is_new);

// Lets an effect act if it is due in this tick. Returns false if it ends early.
bool sc_run_effect(sc_entity *entity, sc_effect effect);
