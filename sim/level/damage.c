#include "sim/level/damage.h"

#include "sim/data/identifier.h"
#include "sim/item/components.h"
#include "sim/level/entity_sounds.h"
#include "sim/level/entity_states.h"
#include "sim/level/game_events.h"
#include "sim/level/living/attributes.h"
#include "sim/level/living/equipment.h"
#include "sim/level/sky.h"
#include "sim/level/unsupported.h"

#include <float.h>

bool sc_damage_is(sc_level *level, sc_damage_source source, const char *tag) {
    return sc_is_in_tag(level->server->packs, "damage_type", source.type, tag, &level->error);
}

bool sc_damage_has_type(sc_damage_source source, const char *type) {
    return sc_names_vanilla(source.type, type);
}

sc_damage_type sc_damage_type_of(sc_level *level, sc_damage_source source) {
    static const char *const scalings[] = {"never", "when_caused_by_living_non_player", "always"};
    sc_doc doc;
    if (!sc_packs_read(level->server->packs, "damage_type", source.type, &doc, &level->error))
        return (sc_damage_type){.effects = "hurt"};
    int scaling =
        sc_doc_choice(&doc, doc.root, "scaling", "scaling", scalings, G_N_ELEMENTS(scalings));
    bool is_by_mob = source.attacker && source.attacker->living && !source.attacker->player;
    return (sc_damage_type){.exhaustion = sc_doc_float(&doc, doc.root, "exhaustion"),
                            .scales_with_difficulty = scaling == 2 || (scaling == 1 && is_by_mob),
                            .effects = sc_json_get(doc.root, "effects")
                                           ? sc_doc_text(&doc, doc.root, "effects")
                                           : "hurt"};
}

const sc_vec *sc_damage_origin(sc_damage_source source) {
    return source.pos || !source.direct ? source.pos : &source.direct->pos;
}

sc_stack sc_damage_weapon(sc_level *level, sc_damage_source source) {
    if (!source.direct)
        return (sc_stack){0};
    const sc_entity_rules *rules = sc_entity_rules_of(level, source.direct);
    if (rules->weapon)
        return rules->weapon(source.direct);
    return source.direct->living ? *sc_equipment(source.direct, SC_MAINHAND) : (sc_stack){0};
}

bool sc_stack_resists(sc_level *level, sc_stack stack, sc_damage_source source) {
    const sc_nbt *resistant = sc_component(&level->server->components, stack, "damage_resistant");
    return sc_component_set_has(level->server->packs, "damage_type",
                                sc_nbt_child(resistant, "types"), source.type, &level->error);
}

bool sc_is_fireproof(const sc_entity *entity) {
    return sc_entity_types[entity->type].is_fireproof ||
           (entity->kind == SC_KIND_ITEM &&
            sc_stack_resists(entity->level, sc_as_item(entity)->stack, sc_damage_of("in_fire")));
}

bool sc_is_immune(sc_level *level, const sc_entity *entity, sc_damage_source source) {
    if (entity->is_removed)
        return true;
    if ((entity->is_invulnerable || entity->invulnerable_time > 0) &&
        !sc_damage_is(level, source, "bypasses_invulnerability") &&
        !(source.attacker && sc_is_player_in(source.attacker, SC_CREATIVE)))
        return true;
    return (sc_is_fireproof(entity) && sc_damage_is(level, source, "is_fire")) ||
           (entity->living && sc_damage_is(level, source, "is_fall") &&
            sc_entity_type_is_in(entity, "fall_damage_immune"));
}

bool sc_entity_hurt(sc_level *level, sc_entity *entity, float damage, sc_damage_source source) {
    const sc_entity_rules *rules = sc_entity_rules_of(level, entity);
    if (!rules->hurt || sc_is_immune(level, entity, source) ||
        !rules->hurt(level, entity, damage, source))
        return false;
    if (sc_is_mob(entity) && !source.is_inescapable)
        sc_doubt_harm_to(entity);
    return true;
}

void sc_kill(sc_level *level, sc_entity *entity) {
    if (entity->player || sc_is_mob(entity) || entity->type == SC_ENTITY_MANNEQUIN) {
        sc_entity_hurt(level, entity, FLT_MAX,
                       (sc_damage_source){.type = "generic_kill", .is_inescapable = true});
    } else {
        sc_entity_discard(level, entity);
        sc_entity_game_event(entity, SC_GAME_EVENT_ENTITY_DIE, entity);
    }
}

void sc_set_fire_ticks(sc_entity *entity, int32_t ticks) {
    entity->fire_ticks = sc_is_invulnerable_player(entity) ? MIN(ticks, 1) : ticks;
}

void sc_ignite(sc_entity *entity, int32_t ticks) {
    ticks = sc_to_int(ceil(ticks * sc_attribute_value(entity, SC_ATTRIBUTE_BURNING_TIME)));
    if (entity->fire_ticks < ticks)
        sc_set_fire_ticks(entity, ticks);
    entity->frozen_ticks = 0;
}

void sc_extinguish(sc_entity *entity) {
    if (sc_is_on_fire(entity))
        sc_play_extinguish_sound(entity);
    entity->fire_ticks = MIN(entity->fire_ticks, 0);
}

bool sc_is_in_rain(const sc_entity *entity) {
    sc_pos feet = sc_pos_at(entity->pos), head = {feet.x, sc_floor(entity->box.max[SC_Y]), feet.z};
    return sc_is_raining(entity->level) &&
           (sc_is_raining_at(entity->level, feet) || sc_is_raining_at(entity->level, head));
}

void sc_pass_fall_to_passengers(sc_level *level, sc_entity *entity, double distance,
                                float multiplier, sc_damage_source source) {
    for (size_t i = 0; i < entity->passengers.count; i++)
        sc_cause_fall_damage(level, sc_passenger_of(entity, i), distance, multiplier, source);
}

bool sc_cause_fall_damage(sc_level *level, sc_entity *entity, double distance, float multiplier,
                          sc_damage_source source) {
    const sc_entity_rules *rules = sc_entity_rules_of(level, entity);
    if (rules->cause_fall_damage)
        return rules->cause_fall_damage(level, entity, distance, multiplier, source);
    sc_pass_fall_to_passengers(level, entity, distance, multiplier, source);
    return false;
}
