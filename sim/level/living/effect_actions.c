#include "sim/level/living/effect_actions.h"

#include "sim/data/identifier.h"
#include "sim/item/components.h"
#include "sim/level/damage.h"
#include "sim/level/entity_sounds.h"
#include "sim/level/living/attributes.h"
#include "sim/level/living/food.h"

// The modifier that each level of an effect gives.
static const sc_attribute_modifier modifiers[SC_EFFECT_COUNT] = {
    [SC_EFFECT_SPEED] = {SC_ATTRIBUTE_MOVEMENT_SPEED, "effect.speed", 0.2F, SC_ADD_MULTIPLIED_TOTAL,
                         true},
    [SC_EFFECT_SLOWNESS] = {SC_ATTRIBUTE_MOVEMENT_SPEED, "effect.slowness", -0.15F,
                            SC_ADD_MULTIPLIED_TOTAL, true},
    [SC_EFFECT_HASTE] = {SC_ATTRIBUTE_ATTACK_SPEED, "effect.haste", 0.1F, SC_ADD_MULTIPLIED_TOTAL,
                         true},
    [SC_EFFECT_MINING_FATIGUE] = {SC_ATTRIBUTE_ATTACK_SPEED, "effect.mining_fatigue", -0.1F,
                                  SC_ADD_MULTIPLIED_TOTAL, true},
    [SC_EFFECT_STRENGTH] = {SC_ATTRIBUTE_ATTACK_DAMAGE, "effect.strength", 3, SC_ADD_VALUE, true},
    [SC_EFFECT_JUMP_BOOST] = {SC_ATTRIBUTE_SAFE_FALL_DISTANCE, "effect.jump_boost", 1, SC_ADD_VALUE,
                              true},
    [SC_EFFECT_INVISIBILITY] = {SC_ATTRIBUTE_WAYPOINT_TRANSMIT_RANGE,
                                "effect.waypoint_transmit_range_hide", -1, SC_ADD_MULTIPLIED_TOTAL,
                                true},
    [SC_EFFECT_WEAKNESS] = {SC_ATTRIBUTE_ATTACK_DAMAGE, "effect.weakness", -4, SC_ADD_VALUE, true},
    [SC_EFFECT_HEALTH_BOOST] = {SC_ATTRIBUTE_MAX_HEALTH, "effect.health_boost", 4, SC_ADD_VALUE,
                                true},
    [SC_EFFECT_ABSORPTION] = {SC_ATTRIBUTE_MAX_ABSORPTION, "effect.absorption", 4, SC_ADD_VALUE,
                              true},
    [SC_EFFECT_LUCK] = {SC_ATTRIBUTE_LUCK, "effect.luck", 1, SC_ADD_VALUE, true},
    [SC_EFFECT_UNLUCK] = {SC_ATTRIBUTE_LUCK, "effect.unluck", -1, SC_ADD_VALUE, true},
};

static const char *const start_sounds[SC_EFFECT_COUNT] = {
    [SC_EFFECT_BAD_OMEN] = "event.mob_effect.bad_omen",
    [SC_EFFECT_TRIAL_OMEN] = "event.mob_effect.trial_omen",
    [SC_EFFECT_RAID_OMEN] = "event.mob_effect.raid_omen",
};

void sc_update_effect_modifier(sc_entity *entity, sc_effect_type type) {
    sc_attribute_modifier modifier = modifiers[type];
    if (!modifier.id)
        return;
    modifier.amount *= sc_effect_level(entity, type);
    if (sc_has_effect(entity, type))
        sc_add_modifier(entity, modifier);
    else
        sc_remove_modifier(entity, modifier.attribute, modifier.id);
    sc_set_health(entity, entity->living->health);
    sc_set_absorption(entity, entity->living->absorption);
}

void sc_start_effect(sc_entity *entity, sc_effect effect, bool is_new) {
    if (is_new && start_sounds[effect.type])
        sc_sound_at_entity(entity, start_sounds[effect.type], 1, 1);
    if (effect.type == SC_EFFECT_ABSORPTION)
        sc_set_absorption(entity,
                          fmaxf(entity->living->absorption, (float)(4 * (effect.amplifier + 1))));
}

// Shifts as Java does, by the low five bits of the amplifier.
static int32_t doubled_for_each_level(int32_t amount, sc_effect effect) {
    return (int32_t)((uint32_t)amount << (effect.amplifier & 31));
}

// Instant health hurts the undead, and instant damage heals them.
static bool heals(const sc_entity *entity, sc_effect effect) {
    return (effect.type == SC_EFFECT_INSTANT_DAMAGE) ==
           sc_entity_type_is_in(entity, "inverted_healing_and_harm");
}

// Returns whether it is the turn of an effect whose interval halves with each level.
static bool is_due(const sc_entity *entity, sc_effect effect, int32_t interval) {
    interval >>= effect.amplifier & 31;
    return interval == 0 ||
           (effect.ticks == SC_ENDLESS ? entity->ticks : effect.ticks) % interval == 0;
}

bool sc_run_effect(sc_entity *entity, sc_effect effect) {
    sc_level *level = entity->level;
    int32_t strength = effect.amplifier + 1;
    switch (effect.type) {
    case SC_EFFECT_INSTANT_HEALTH:
    case SC_EFFECT_INSTANT_DAMAGE:
        if (heals(entity, effect))
            sc_heal(entity, (float)MAX(doubled_for_each_level(4, effect), 0));
        else
            sc_entity_hurt(level, entity, (float)doubled_for_each_level(6, effect),
                           sc_damage_of("magic"));
        break;
    case SC_EFFECT_REGENERATION:
        if (is_due(entity, effect, 50))
            sc_heal(entity, 1);
        break;
    case SC_EFFECT_POISON:
        if (is_due(entity, effect, 25) && entity->living->health > 1)
            sc_entity_hurt(level, entity, 1, sc_damage_of("magic"));
        break;
    case SC_EFFECT_WITHER:
        if (is_due(entity, effect, 40))
            sc_entity_hurt(level, entity, 1, sc_damage_of("wither"));
        break;
    case SC_EFFECT_HUNGER:
        if (entity->player)
            sc_exhaust(entity, 0.005F * (float)strength);
        break;
    case SC_EFFECT_SATURATION:
        if (entity->player)
            sc_feed(entity, strength, (float)strength * 2);
        break;
    case SC_EFFECT_RAID_OMEN:
        if (effect.ticks == 1 && sc_nbt_child(entity->rest, "raid_omen_position"))
            sc_note_unsupported(level, sc_pos_at(entity->pos), "starting a raid");
        break;
    case SC_EFFECT_ABSORPTION: return entity->living->absorption > 0;
    default: break;
    }
    return true;
}

void sc_apply_instant_effect(sc_entity *entity, sc_effect effect, double strength,
                             sc_entity *direct, sc_entity *attacker) {
    if (!entity->living)
        return;
    if (effect.type != SC_EFFECT_INSTANT_HEALTH && effect.type != SC_EFFECT_INSTANT_DAMAGE) {
        sc_run_effect(entity, effect);
        return;
    }
    bool is_healing = heals(entity, effect);
    float amount =
        (float)sc_to_int(strength * doubled_for_each_level(is_healing ? 4 : 6, effect) + 0.5);
    sc_damage_source thrown = {.type = "indirect_magic", .direct = direct, .attacker = attacker};
    if (is_healing)
        sc_heal(entity, amount);
    else
        sc_entity_hurt(entity->level, entity, amount, direct ? thrown : sc_damage_of("magic"));
}

bool sc_apply_consume_effect(sc_entity *entity, const sc_nbt *entry) {
    const char *type = sc_nbt_text(entry, "type", "");
    const sc_nbt *effects = sc_nbt_child(entry, "effects");
    if (sc_names_vanilla(type, "clear_all_effects")) {
        sc_remove_all_effects(entity);
    } else if (sc_names_vanilla(type, "remove_effects")) {
        for (int i = 0; i < SC_EFFECT_COUNT; i++)
            if (sc_component_set_has(entity->level->server->packs, "mob_effect", effects,
                                     sc_effect_types[i].name, &entity->level->error))
                sc_remove_effect(entity, (sc_effect_type)i);
    } else if (!sc_names_vanilla(type, "apply_effects")) {
        return false;
    } else if (sc_random_float(&entity->random) < (float)sc_nbt_real(entry, "probability", 1)) {
        SC_NBT_EACH (tag, effects) {
            sc_effect effect;
            if (sc_effect_from_nbt(tag, &effect))
                sc_add_effect(entity, effect);
        }
    }
    return true;
}
