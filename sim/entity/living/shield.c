// Blocking with an item that has the component `blocks_attacks`, such as a shield.
#include "sim/entity/living/parts.h"
#include "sim/item/components.h"
#include "sim/level/clip.h"
#include "sim/level/damage.h"
#include "sim/level/entity_sounds.h"
#include "sim/level/living/equipment.h"

#define PI 3.141592653589793

static int32_t ticks_in(float seconds) {
    return sc_floor((double)(seconds * 20) + 0.5);
}

static bool is_among(sc_level *level, const sc_nbt *types, sc_damage_source source) {
    return sc_component_set_has(level->server->packs, "damage_type", types, source.type,
                                &level->error);
}

// Returns whether the damage comes from within that many degrees of where its head points.
static bool comes_within(const sc_entity *entity, sc_damage_source source, float degrees) {
    const sc_vec *origin = sc_damage_origin(source);
    float limit = SC_RADIANS_PER_DEGREE * degrees;
    if (!origin || limit >= SC_PI_FLOAT)
        return limit >= SC_PI_FLOAT;
    sc_vec way =
        sc_vec_normalise(sc_vec_of(origin->x - entity->pos.x, 0, origin->z - entity->pos.z));
    sc_vec view = sc_view_vector(entity->living->head_yaw, 0);
    return way.x * view.x + way.z * view.z >= sc_fine_sin(PI / 2 - limit);
}

// A NULL reduction is the usual one, which stops all damage from the front.
static float stopped_by(sc_level *level, const sc_entity *entity, const sc_nbt *reduction,
                        float damage, sc_damage_source source) {
    const sc_nbt *types = sc_nbt_child(reduction, "type");
    if (!comes_within(entity, source,
                      (float)sc_nbt_real(reduction, "horizontal_blocking_angle", 90)) ||
        (types && !is_among(level, types, source)))
        return 0;
    float stopped = (float)sc_nbt_real(reduction, "base", 0) +
                    (float)sc_nbt_real(reduction, "factor", 1) * damage;
    return isnan(stopped) ? 0 : (float)sc_clamp(stopped, 0, damage);
}

static void play(sc_entity *entity, const sc_nbt *blocks, const char *field, float volume) {
    const char *sound = sc_sound_in(blocks, field, NULL);
    if (sound)
        sc_sound_at_entity(entity, sound, volume,
                           0.8F + sc_random_float(&entity->level->random) * 0.4F);
}

void sc_play_block_sound(sc_entity *entity, sc_stack shield) {
    play(entity, sc_component(&entity->level->server->components, shield, "blocks_attacks"),
         "block_sound", 1);
}

static void wear(sc_level *level, sc_entity *entity, const sc_stack *shield, const sc_nbt *blocks,
                 float blocked) {
    const sc_nbt *rule = sc_nbt_child(blocks, "item_damage");
    int32_t amount = sc_floor((float)sc_nbt_real(rule, "base", 0) +
                              (float)sc_nbt_real(rule, "factor", 1) * blocked);
    if (blocked >= (float)sc_nbt_real(rule, "threshold", 1) && amount > 0)
        sc_wear_equipment(level, entity,
                          shield == sc_equipment(entity, SC_OFFHAND) ? SC_OFFHAND : SC_MAINHAND,
                          amount);
}

// An axe or a warden knocks a shield aside for a while.
static void disable(sc_level *level, sc_entity *entity, sc_stack shield, const sc_nbt *blocks,
                    sc_entity *attacker) {
    int32_t use_ticks;
    const sc_living_rules *rules = attacker->living->rules;
    const sc_stack *weapon = sc_equipment(attacker, SC_MAINHAND),
                   *used = rules->used_item ? rules->used_item(attacker, &use_ticks) : NULL;
    float seconds = attacker->type == SC_ENTITY_WARDEN
                        ? 5
                        : (float)sc_component_number(&level->server->components, *weapon, "weapon",
                                                     "disable_blocking_for_seconds", 0);
    int32_t ticks = ticks_in(seconds * (float)sc_nbt_real(blocks, "disable_cooldown_scale", 1));
    if (ticks <= 0 || (used && used != weapon) || !entity->living->rules->disable_item)
        return;
    entity->living->rules->disable_item(entity, shield, ticks);
    play(entity, blocks, "disabled_sound", 0.8F);
}

float sc_block_with_shield(sc_level *level, sc_entity *entity, float damage,
                           sc_damage_source source) {
    int32_t ticks = 0;
    const sc_living_rules *rules = entity->living->rules;
    const sc_stack *shield = rules->used_item ? rules->used_item(entity, &ticks) : NULL;
    const sc_nbt *blocks =
        shield ? sc_component(&level->server->components, *shield, "blocks_attacks") : NULL;
    if (!blocks || damage <= 0 || source.pierces ||
        ticks < ticks_in((float)sc_nbt_real(blocks, "block_delay_seconds", 0)) ||
        is_among(level, sc_nbt_child(blocks, "bypassed_by"), source))
        return 0;
    const sc_nbt *reductions = sc_nbt_child(blocks, "damage_reductions");
    float blocked = reductions ? 0 : stopped_by(level, entity, NULL, damage, source);
    SC_NBT_EACH (reduction, reductions) {
        blocked += stopped_by(level, entity, reduction, damage, source);
    }
    blocked = fminf(blocked, damage);
    if (entity->player)
        wear(level, entity, shield, blocks, blocked);
    sc_entity *attacker = source.direct;
    if (blocked <= 0 || !attacker || !attacker->living ||
        sc_damage_is(level, source, "is_projectile"))
        return blocked;
    if (blocked < damage)
        sc_knock_back(entity, 0.5, entity->pos.x - attacker->pos.x,
                      entity->pos.z - attacker->pos.z);
    if (shield->count)
        disable(level, entity, *shield, blocks, attacker);
    return blocked;
}
