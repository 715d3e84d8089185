// Status effects, such as poison, on a living entity.
#pragma once

#include "sim/data/living_tables.h"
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

// The effects that an entity has, in the order of their types. After each come the weaker ones of
// its type that it hides, which take over when it ends.
typedef struct sc_active_effects {
    sc_effects all;
    uint64_t types; // a bit for each type that is among them
} sc_active_effects;

// Returns whether the entity has an effect of that type. Any entity may be asked.
static inline bool sc_has_effect(const sc_entity *entity, sc_effect_type type) {
    return entity->living && entity->living->effects && entity->living->effects->types >> type & 1;
}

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

// Returns the level of its effect of that type, which is the amplifier plus 1, or 0 if it has none.
int32_t sc_effect_level(const sc_entity *entity, sc_effect_type type);

// Returns whether a living entity can have that effect.
bool sc_can_be_affected(const sc_entity *entity, sc_effect effect);

// Lets each of its effects act, and counts them down.
void sc_tick_effects(sc_entity *entity);

// Returns an effect as the game saves it.
sc_nbt *sc_effect_to_nbt(sc_arena *arena, sc_effect effect);

// Reads or writes the list `active_effects`.
void sc_effect_fields(const sc_codec *codec, sc_entity *entity);

// Applies one entry of a list of consume effects, if it gives effects or takes them away. Returns
// false, and does nothing, for an entry of any other type.
bool sc_apply_consume_effect(sc_entity *entity, const sc_nbt *entry);
