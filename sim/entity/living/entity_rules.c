// The hooks of the kind of entity that mobs and armour stands are. Each passes the call on to the
// type's own hook, or else to the shared rule.
#include "sim/entity/base_tick.h"
#include "sim/entity/kinds.h"
#include "sim/entity/living/living.h"
#include "sim/entity/mobs/mobs.h"

static void start(sc_entity *entity) {
    sc_start_living(entity, entity->state, sc_mob_rules_of(entity->type));
}

static void tick(sc_level *level, sc_entity *entity) {
    const sc_living_rules *rules = entity->living->rules;
    (rules->tick ? rules->tick : sc_living_tick)(level, entity);
}

static bool hurt(sc_level *level, sc_entity *entity, float damage, sc_damage_source source) {
    const sc_living_rules *rules = entity->living->rules;
    return (rules->hurt ? rules->hurt : sc_living_hurt)(level, entity, damage, source);
}

static bool cause_fall_damage(sc_level *level, sc_entity *entity, double distance, float multiplier,
                              sc_damage_source source) {
    const sc_living_rules *rules = entity->living->rules;
    return (rules->cause_fall_damage ? rules->cause_fall_damage
                                     : sc_living_fall)(level, entity, distance, multiplier, source);
}

static bool interact(sc_level *level, sc_entity *entity, const sc_click *click) {
    const sc_living_rules *rules = entity->living->rules;
    return rules->interact && rules->interact(level, entity, click);
}

static void player_touch(sc_level *level, sc_entity *entity, sc_entity *player) {
    if (entity->living->rules->player_touch)
        entity->living->rules->player_touch(level, entity, player);
}

static bool thunder_hit(sc_level *level, sc_entity *entity, sc_entity *bolt) {
    const sc_living_rules *rules = entity->living->rules;
    return rules->thunder_hit && rules->thunder_hit(level, entity, bolt);
}

static bool shear(sc_level *level, sc_entity *entity, sc_stack shears) {
    const sc_living_rules *rules = entity->living->rules;
    return rules->shear && rules->shear(level, entity, shears);
}

static void pushed_by(sc_level *level, sc_entity *entity, sc_entity *other) {
    const sc_living_rules *rules = entity->living->rules;
    if (entity->living->pose != SC_POSE_SLEEPING)
        (rules->pushed_by ? rules->pushed_by : sc_push_apart)(level, entity, other);
}

const sc_entity_rules sc_living_entity_rules = {.state_bytes = sizeof(sc_living),
                                                .start = start,
                                                .fields = sc_living_fields,
                                                .tick = tick,
                                                .hurt = hurt,
                                                .cause_fall_damage = cause_fall_damage,
                                                .interact = interact,
                                                .player_touch = player_touch,
                                                .thunder_hit = thunder_hit,
                                                .shear = shear,
                                                .pushed_by = pushed_by};
