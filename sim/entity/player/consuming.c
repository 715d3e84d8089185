// Eating and drinking, and each effect that a `consumable` component can have.
#include "sim/data/identifier.h"
#include "sim/entity/living/teleport.h"
#include "sim/entity/player/item_uses.h"
#include "sim/entity/projectiles/kinds.h"
#include "sim/entity/riding.h"
#include "sim/level/living/potions.h"

static const char *sound_of(const sc_nbt *consumable) {
    return sc_sound_in(consumable, "sound", "entity.generic.eat");
}

static bool is_drink(const sc_nbt *consumable) {
    return strcmp(sc_nbt_text(consumable, "animation", ""), "drink") == 0;
}

// The game draws for both a bite and a sip, and then uses one of them.
void sc_chew(sc_entity *entity, const sc_nbt *consumable, int particles) {
    enum { DRAWS_PER_PARTICLE = 4 };
    float volume = sc_random_bool(&entity->random) ? 0.5F : 1;
    float bite = sc_varied_pitch(entity, 1, 0.2F);
    float sip = sc_random_between(&entity->random, 0.9F, 1);
    if (sc_nbt_integer(consumable, "has_consume_particles", true))
        sc_random_skip(&entity->random, particles * DRAWS_PER_PARTICLE);
    sc_entity_sound(entity, sound_of(consumable), is_drink(consumable) ? 0.5F : volume,
                    is_drink(consumable) ? sip : bite);
}

static void eat(sc_entity *entity, const sc_nbt *food, const sc_nbt *consumable) {
    sc_player_sound(entity, sound_of(consumable), "neutral", 1, sc_varied_pitch(entity, 1, 0.4F));
    sc_feed(entity, sc_to_int(sc_float_in(food, "nutrition", 0)),
            sc_float_in(food, "saturation", 0));
    sc_player_sound(entity, "entity.player.burp", "player", 0.5F,
                    sc_random_between(&entity->random, 0.9F, 1));
}

static void take_potion(sc_entity *entity, sc_stack stack) {
    SC_AUTO sc_effects effects = {0};
    sc_list_scaled_effects(entity->level, stack,
                           (float)sc_component_number(&entity->level->server->components, stack,
                                                      "potion_duration_scale", NULL, 1),
                           &effects);
    for (size_t i = 0; i < effects.count; i++) {
        if (sc_is_instant_effect(effects.items[i].type))
            sc_apply_instant_effect(entity, effects.items[i], 1, entity, entity);
        else
            sc_add_effect(entity, effects.items[i]);
    }
}

static void take_stew_and_omen(sc_entity *entity, sc_stack stack) {
    enum { STEW_TICKS = 160, OMEN_TICKS = 120000 };
    SC_NBT_EACH (entry, sc_component_in(entity, stack, "suspicious_stew_effects")) {
        int type = sc_effect_find(sc_nbt_text(entry, "id", ""));
        if (type >= 0)
            sc_add_effect(entity, (sc_effect){.type = (sc_effect_type)type,
                                              .ticks = (int32_t)sc_nbt_integer(entry, "duration",
                                                                               STEW_TICKS)});
    }
    const sc_nbt *omen = sc_component_in(entity, stack, "ominous_bottle_amplifier");
    if (sc_nbt_is_number(omen))
        sc_add_effect(entity, (sc_effect){.type = SC_EFFECT_BAD_OMEN,
                                          .ticks = OMEN_TICKS,
                                          .amplifier = CLAMP(sc_to_int(sc_nbt_number(omen)), 0, 4),
                                          .hides_particles = true});
}

static void teleport_randomly(sc_entity *entity, float diameter) {
    enum { TRIES = 16 };
    sc_level *level = entity->level;
    sc_dimension_type dimension = level->view.dimension;
    for (int i = 0; i < TRIES; i++) {
        sc_vec to;
        for (int axis = 0; axis < 3; axis++)
            to.at[axis] =
                entity->pos.at[axis] + (sc_random_double(&entity->random) - 0.5) * diameter;
        to.y = sc_clamp(to.y, dimension.min_y, dimension.min_y + dimension.logical_height - 1);
        sc_stop_riding(entity);
        sc_vec from = entity->pos;
        if (!sc_random_teleport(level, entity, to))
            continue;
        sc_post_game_event(level,
                           (sc_game_event){SC_GAME_EVENT_TELEPORT, from, entity, SC_AIR, NULL});
        sc_player_sound(entity, "item.chorus_fruit.teleport", "player", 1, 1);
        entity->fall_distance = 0;
        entity->living->has_impulse = false;
        return;
    }
}

static void apply_effect(sc_entity *entity, const sc_nbt *entry) {
    const char *type = sc_nbt_text(entry, "type", "");
    if (sc_apply_consume_effect(entity, entry))
        return;
    if (sc_names_vanilla(type, "teleport_randomly"))
        teleport_randomly(entity, sc_float_in(entry, "diameter", 16));
    else if (sc_names_vanilla(type, "play_sound"))
        sc_plain_sound(entity->level, sc_centre_of(sc_pos_at(entity->pos)), NULL,
                       sc_sound_in(entry, "sound", "intentionally_empty"), "player");
    else
        sc_note_unsupported(entity->level, sc_pos_at(entity->pos), "the consume effect %s", type);
}

void sc_consume(sc_entity *entity, const sc_click *click) {
    sc_stack stack = *sc_held_stack(click);
    const sc_nbt *consumable = sc_component_in(entity, stack, "consumable"),
                 *food = sc_component_in(entity, stack, "food");
    if (!consumable)
        return;
    sc_chew(entity, consumable, 16);
    if (food)
        eat(entity, food, consumable);
    take_potion(entity, stack);
    take_stew_and_omen(entity, stack);
    SC_NBT_EACH (entry, sc_nbt_child(consumable, "on_consume_effects")) {
        apply_effect(entity, entry);
    }
    sc_entity_game_event(entity, is_drink(consumable) ? SC_GAME_EVENT_DRINK : SC_GAME_EVENT_EAT,
                         entity);
    sc_use_up_held(click);
}
