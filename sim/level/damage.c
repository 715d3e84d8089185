#include "sim/level/damage.h"

#include "sim/data/tags.h"

bool sc_damage_is(sc_level *level, sc_damage_source source, const char *tag) {
    return sc_is_in_tag(level->server->packs, "damage_type", source.type, tag, &level->error);
}

bool sc_entity_hurt(sc_level *level, sc_entity *entity, float damage, sc_damage_source source) {
    const sc_entity_rules *rules = sc_entity_rules_of(level, entity);
    if (!rules->hurt || entity->is_removed || entity->is_invulnerable ||
        entity->invulnerable_time > 0)
        return false;
    if (sc_entity_types[entity->type].is_fireproof && sc_damage_is(level, source, "is_fire"))
        return false;
    return rules->hurt(level, entity, damage, source);
}

void sc_ignite(sc_entity *entity, int32_t ticks) {
    entity->fire_ticks = MAX(entity->fire_ticks, ticks);
}

void sc_extinguish(sc_entity *entity) {
    entity->fire_ticks = MIN(entity->fire_ticks, 0);
}

bool sc_cause_fall_damage(sc_level *level, sc_entity *entity, double distance, float multiplier,
                          sc_damage_source source) {
    const sc_entity_rules *rules = sc_entity_rules_of(level, entity);
    return rules->cause_fall_damage &&
           rules->cause_fall_damage(level, entity, distance, multiplier, source);
}
