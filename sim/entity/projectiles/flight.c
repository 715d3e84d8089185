#include "sim/entity/projectiles/flight.h"

#include "sim/entity/projectiles/hit_search.h"
#include "sim/entity/projectiles/states.h"
#include "sim/level/living/equipment.h"
#include "sim/loot/enchantments/enchantments.h"
#include "sim/loot/listed_blocks.h"

// The greatest speed that simctl supports, in blocks a tick.
enum { MAX_SPEED = 512 };

void sc_projectile_fields(const sc_codec *codec, sc_entity *projectile) {
    sc_projectile_state *state = sc_as_projectile(projectile);
    sc_field_entity_ref(codec, "Owner", &state->owner);
    if (codec->is_reading)
        state->has_left_owner = false;
    if (codec->is_reading || state->has_left_owner)
        sc_field_flag(codec, "LeftOwner", &state->has_left_owner);
    sc_field_flag(codec, "HasBeenShot", &state->has_been_shot);
    if (codec->is_snapshot)
        sc_field_entity_ref(codec, "simctl:deflector", &state->last_deflector);
}

void sc_projectile_item_field(const sc_codec *codec, const char *name, sc_entity *projectile,
                              sc_item usual) {
    sc_stack *stack = &sc_as_projectile(projectile)->stack;
    if (codec->is_reading)
        sc_field_stack(codec, name, stack);
    if (!stack->count)
        *stack = sc_stack_of(usual, 1);
    if (!codec->is_reading)
        sc_field_stack(codec, name, stack);
}

static bool is_near_any_rider(const sc_entity *vehicle, sc_box box) {
    if (sc_is_pickable(vehicle) && sc_boxes_intersect(vehicle->box, box))
        return true;
    for (size_t i = 0; i < vehicle->passengers.count; i++)
        if (is_near_any_rider(sc_passenger_of(vehicle, i), box))
            return true;
    return false;
}

void sc_check_left_owner(sc_entity *projectile) {
    sc_projectile_state *state = sc_as_projectile(projectile);
    if (state->has_left_owner)
        return;
    const sc_entity *root = sc_projectile_owner(projectile);
    while (root && sc_vehicle_of(root))
        root = sc_vehicle_of(root);
    state->has_left_owner = !root || !is_near_any_rider(root, sc_search_box_of(projectile));
}

void sc_projectile_base_tick(sc_level *level, sc_entity *projectile) {
    sc_projectile_state *state = sc_as_projectile(projectile);
    if (!state->has_been_shot)
        sc_entity_game_event(projectile, SC_GAME_EVENT_PROJECTILE_SHOOT,
                             sc_projectile_owner(projectile));
    state->has_been_shot = true;
    if (projectile->kind != SC_KIND_ARROW)
        sc_check_left_owner(projectile);
    if (projectile->kind != SC_KIND_FISHING_BOBBER)
        level->rules.use_portal(projectile);
    sc_base_tick(level, projectile);
}

bool sc_has_supported_speed(sc_level *level, const sc_entity *projectile) {
    if (sc_vec_length_squared(projectile->velocity) <= MAX_SPEED * MAX_SPEED)
        return true;
    sc_note_unsupported(level, sc_pos_at(projectile->pos),
                        "a projectile faster than %d blocks a tick", MAX_SPEED);
    return false;
}

void sc_fly_to(sc_level *level, sc_entity *projectile, sc_vec pos) {
    projectile->collision.path = (sc_path){.from = projectile->pos, .to = pos, .is_set = true};
    sc_entity_set_pos(level, projectile, pos);
    sc_apply_block_effects(level, projectile);
}

// Whole turns are added one at a time, since each sum is rounded to a float.
static float turned(float from, float to, float part) {
    from = fabsf(from) < 1e5F ? from : fmodf(from, 360);
    while (to - from < -180)
        from -= 360;
    while (to - from >= 180)
        from += 360;
    return from + part * (to - from);
}

void sc_turn_toward(sc_entity *projectile, float yaw, float pitch, float part) {
    if (!isfinite(yaw) || !isfinite(pitch))
        return;
    projectile->yaw = turned(projectile->yaw, yaw, part);
    projectile->pitch = (float)sc_clamp(turned(projectile->pitch, pitch, part), -90, 90);
}

void sc_turn_with_flight(sc_entity *projectile) {
    sc_turn_toward(projectile, sc_yaw_of_flight(projectile->velocity),
                   sc_pitch_of_flight(projectile->velocity), 0.2F);
}

void sc_turn_as_fireball(sc_entity *projectile, float part) {
    sc_vec way = projectile->velocity;
    if (sc_vec_length_squared(way) == 0)
        return;
    double across = sqrt(sc_vec_horizontal_squared(way));
    float yaw = (float)(sc_atan2(way.z, way.x) * SC_DEGREES_PER_RADIAN) + 90,
          pitch = (float)(sc_atan2(across, way.y) * SC_DEGREES_PER_RADIAN) - 90;
    sc_turn_toward(projectile, yaw, CLAMP(pitch, -90, 90), part);
}

static bool can_be_deflected(const sc_entity *projectile) {
    return projectile->kind != SC_KIND_FIREBALL || sc_as_fireball(projectile)->steady_ticks <= 0;
}

void sc_reverse_projectile(sc_entity *projectile, sc_vec power) {
    float turn = 170 + sc_random_float(&projectile->random) * 20;
    sc_scale_velocity(projectile, -power.x * 0.5, -power.y * 0.5, -power.z * 0.5);
    projectile->yaw += turn;
    if (projectile->kind == SC_KIND_FIREBALL)
        sc_as_fireball(projectile)->acceleration *= 0.5;
}

// Gives a projectile of the tag `redirectable_projectile` a new owner, and a new velocity unless
// that is NULL.
static bool redirect(sc_entity *target, const sc_vec *velocity, sc_entity_ref owner) {
    if (!sc_is_projectile(target) || !sc_entity_type_is_in(target, "redirectable_projectile") ||
        !can_be_deflected(target))
        return false;
    if (velocity)
        sc_set_velocity(target, *velocity);
    sc_as_projectile(target)->owner = owner;
    if (target->kind == SC_KIND_FIREBALL)
        sc_as_fireball(target)->acceleration = SC_FIREBALL_ACCELERATION;
    return true;
}

bool sc_deflect_by_attack(sc_entity *target, const sc_entity *attacker) {
    sc_vec look = sc_view_vector(attacker->yaw, attacker->pitch);
    return redirect(target, &look, sc_ref_to(attacker));
}

// A shulker bullet passes on its own direction, and any other projectile the way its owner looks.
static void redirect_by_hit(sc_entity *target, const sc_entity *projectile) {
    if (!sc_is_projectile(target))
        return;
    const sc_entity *owner = sc_projectile_owner(projectile);
    bool is_bullet = projectile->kind == SC_KIND_SHULKER_BULLET;
    sc_vec way = owner && !is_bullet ? sc_view_vector(owner->yaw, owner->pitch)
                                     : sc_vec_normalise(projectile->velocity);
    redirect(target, owner || is_bullet ? &way : NULL, sc_as_projectile(projectile)->owner);
}

// A breeze turns back every projectile but a wind charge.
static bool is_deflected_by(sc_entity *projectile, const sc_entity *target) {
    if (!sc_entity_type_is_in(target, "deflects_projectiles") ||
        (target->type == SC_ENTITY_BREEZE && sc_is_wind_charge(projectile)))
        return false;
    sc_entity_ref *last = &sc_as_projectile(projectile)->last_deflector;
    if (sc_ref_is_to(last, target) || !can_be_deflected(projectile))
        return true;
    if (target->type == SC_ENTITY_BREEZE)
        sc_entity_sound(target, "entity.breeze.deflect", 1, 1);
    sc_reverse_projectile(projectile, sc_vec_of(1, 1, 1));
    *last = sc_ref_to(target);
    return true;
}

static void hit_entity(sc_level *level, sc_entity *projectile, const sc_hit_rules *rules,
                       const sc_hit *hit) {
    redirect_by_hit(hit->entity, projectile);
    if (rules->hit_entity)
        rules->hit_entity(level, projectile, hit->entity);
    if (level->listener_count)
        sc_post_game_event(level, (sc_game_event){.type = SC_GAME_EVENT_PROJECTILE_LAND,
                                                  .pos = hit->point,
                                                  .source = projectile});
}

static void hit_block(sc_level *level, sc_entity *projectile, const sc_hit_rules *rules,
                      const sc_block_hit *hit) {
    sc_as_projectile(projectile)->hit = *hit;
    sc_as_projectile(projectile)->lists_hit_block =
        sc_lists_block(level, sc_nbt_child(projectile->rest, "can_break"), hit->pos);
    if (rules->before_block)
        rules->before_block(level, projectile, hit);
    sc_state state = sc_get_block(level, hit->pos);
    if (sc_rules_of(level, state)->on_projectile_hit)
        sc_rules_of(level, state)->on_projectile_hit(level, hit->pos, state, hit->face, projectile);
    if (rules->hit_block)
        rules->hit_block(level, projectile, hit);
    sc_block_game_event(level, SC_GAME_EVENT_PROJECTILE_LAND, hit->pos, projectile,
                        sc_get_block(level, hit->pos));
}

bool sc_hit_or_deflect(sc_level *level, sc_entity *projectile, const sc_hit_rules *rules,
                       const sc_hit *hit) {
    if (hit->entity && is_deflected_by(projectile, hit->entity))
        return true;
    if (hit->entity)
        hit_entity(level, projectile, rules, hit);
    // The block may have gone since the ray met it, if the projectile's own move broke it.
    else if (hit->block.is_hit && !sc_state_has(sc_get_block(level, hit->block.pos), SC_IS_AIR))
        hit_block(level, projectile, rules, &hit->block);
    else
        return false;
    if (rules->finish)
        rules->finish(level, projectile, hit);
    return false;
}

void sc_after_projectile_attack(sc_entity *victim, sc_damage_source source) {
    bool is_armed = source.attacker && source.attacker->living;
    sc_run_post_attack(victim, source,
                       is_armed ? *sc_equipment(source.attacker, SC_MAINHAND) : (sc_stack){0});
}
