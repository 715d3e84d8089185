#include "sim/level/living/attributes.h"
#include "sim/level/living/living_rules.h"
#include "sim/level/player_state.h"

void sc_living_free(sc_living *living) {
    sc_free_attributes(living);
    if (living->effects)
        SC_LIST_FREE(living->effects->all);
    g_free(living->effects);
    g_free(living->own);
}

sc_entity *sc_kill_credit(sc_entity *entity) {
    sc_living *living = entity->living;
    return sc_referred_entity(entity->level, living->last_player.is_set ? &living->last_player
                                                                        : &living->last_attacker);
}

bool sc_is_baby(const sc_entity *entity) {
    return entity->living && (entity->living->is_small || entity->living->age < 0);
}

bool sc_drops_experience(const sc_entity *entity) {
    const sc_living_rules *rules = entity->living->rules;
    bool usual = rules->is_monster || !sc_is_baby(entity);
    return rules->drops_experience ? rules->drops_experience(entity, usual) : usual;
}

bool sc_is_flying(const sc_entity *entity) {
    return entity->player && entity->player->mover.is_flying;
}

bool sc_is_sneaking(const sc_entity *entity) {
    return entity->player && entity->player->keys & SC_KEY_SNEAK;
}

float sc_max_health(const sc_entity *entity) {
    return (float)sc_attribute_value(entity, SC_ATTRIBUTE_MAX_HEALTH);
}

void sc_set_health(sc_entity *entity, float health) {
    entity->living->health = (float)sc_clamp(health, 0, sc_max_health(entity));
}

void sc_set_absorption(sc_entity *entity, float absorption) {
    entity->living->absorption = (float)sc_clamp(
        absorption, 0, (float)sc_attribute_value(entity, SC_ATTRIBUTE_MAX_ABSORPTION));
}

void sc_heal(sc_entity *entity, float amount) {
    if (entity->living && entity->living->health > 0)
        sc_set_health(entity, entity->living->health + amount);
}

void sc_set_sprinting(sc_entity *entity, bool is_sprinting) {
    sc_attribute_modifier faster = {SC_ATTRIBUTE_MOVEMENT_SPEED, "minecraft:sprinting", 0.3F,
                                    SC_ADD_MULTIPLIED_TOTAL, false};
    if (is_sprinting == entity->living->is_sprinting)
        return;
    entity->living->is_sprinting = is_sprinting;
    if (is_sprinting)
        sc_add_modifier(entity, faster);
    else
        sc_remove_modifier(entity, faster.attribute, faster.id);
}

void sc_ignore_fall_to(sc_entity *entity, sc_vec pos) {
    enum { GRACE_TICKS = 40 };
    entity->living->has_impulse = true;
    entity->living->impulse_pos = pos;
    entity->living->impulse_grace_ticks = MAX(entity->living->impulse_grace_ticks, GRACE_TICKS);
}

int32_t sc_max_air(const sc_entity *entity) {
    bool has_own = entity->living && entity->living->rules->max_air_ticks;
    return has_own ? entity->living->rules->max_air_ticks : SC_FULL_AIR_TICKS;
}

// Draws one part of the direction of a knockback that has none.
static double stray(sc_random *random) {
    double first = sc_random_double(random);
    return (first - sc_random_double(random)) * 0.01;
}

void sc_knock_back(sc_entity *entity, double strength, double x, double z) {
    const sc_living_rules *rules = entity->living->rules;
    if (rules->is_knocked_back && !rules->is_knocked_back(entity, strength, x, z))
        return;
    strength *= 1 - sc_attribute_value(entity, SC_ATTRIBUTE_KNOCKBACK_RESISTANCE);
    if (strength <= 0)
        return;
    while (x * x + z * z < 1e-5F) {
        x = stray(&entity->random);
        z = stray(&entity->random);
    }
    sc_vec push = sc_vec_scale(sc_vec_normalise(sc_vec_of(x, 0, z)), strength);
    sc_vec old = entity->velocity;
    double rise = entity->is_on_ground ? sc_min(0.4, old.y / 2 + strength) : old.y;
    sc_set_velocity(entity, sc_vec_of(old.x / 2 - push.x, rise, old.z / 2 - push.z));
}
