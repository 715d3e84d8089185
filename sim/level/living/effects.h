// Status effects, such as poison, on a living entity.
#pragma once

#include "sim/level/living/living.h"

// The duration of an effect that never ends.
enum { SC_ENDLESS = -1 };

// The game's MobEffectInstance.
typedef struct {
    sc_effect_type type;
    int32_t ticks, amplifier;
    bool is_ambient, hides_particles, hides_icon;
} sc_effect;

// A list of effects.
typedef SC_LIST(sc_effect) sc_effects;

// Finds an effect by its id, or returns -1.
int sc_effect_find(const char *name);

// Reads an effect as the game saves it. Returns false if the tag names none.
bool sc_effect_from_nbt(const sc_nbt *tag, sc_effect *effect);

// Returns whether an effect of that type acts once, as instant health does.
bool sc_is_instant_effect(sc_effect_type type);

// Returns the entity's effect of that type, or NULL, as for any entity that is not living.
const sc_effect *sc_effect_of(const sc_entity *entity, sc_effect_type type);

// Gives a living entity an effect, unless it is immune. Returns whether that changed anything.
bool sc_add_effect(sc_entity *entity, sc_effect effect);

// These take one effect away, or all of them, and return whether it had any.
bool sc_remove_effect(sc_entity *entity, sc_effect_type type);
bool sc_remove_all_effects(sc_entity *entity);

// Applies an instant effect, scaled by `strength`, as a splash potion does. `direct` and `attacker`
// may be NULL.
void sc_apply_instant_effect(sc_entity *entity, sc_effect effect, double strength,
                             sc_entity *direct, sc_entity *attacker);
