// The physics that the server runs for a player, its poses, and the moves that a client reports.
#include "sim/entity/base_tick.h"
#include "sim/entity/move.h"
#include "sim/entity/player/parts.h"
#include "sim/level/clip.h"
#include "sim/movement/elytra.h"

void sc_set_player_control(sc_entity *entity, sc_player_control control) {
    entity->player->control = control;
    entity->living->is_moved_by_client = control != SC_MOVES_ON_SERVER;
}

static float key_axis(uint32_t keys, uint32_t more, uint32_t less) {
    return (float)(((keys & more) != 0) - ((keys & less) != 0));
}

// Only a player that moves on the server is steered by its keys here.
void sc_player_apply_input(sc_entity *entity) {
    sc_living *living = entity->living;
    uint32_t keys = entity->player->keys;
    if (entity->player->control != SC_MOVES_ON_SERVER)
        return;
    float part = sc_is_sneaking(entity) && !entity->player->mover.is_flying
                     ? (float)sc_attribute_value(entity, SC_ATTRIBUTE_SNEAKING_SPEED)
                     : 1;
    living->input.x = key_axis(keys, SC_KEY_LEFT, SC_KEY_RIGHT) * part;
    living->input.z = key_axis(keys, SC_KEY_FORWARD, SC_KEY_BACK) * part;
    living->is_jumping = keys & SC_KEY_JUMP;
    sc_set_sprinting(entity, (keys & SC_KEY_SPRINT) && (keys & SC_KEY_FORWARD));
    living->speed = (float)sc_attribute_value(entity, SC_ATTRIBUTE_MOVEMENT_SPEED);
}

static bool has_wings_in(const sc_entity *entity, sc_equipment_slot slot) {
    sc_component_pool *pool = &entity->level->server->components;
    sc_stack stack = *sc_equipment(entity, slot);
    if (!sc_component_in(entity, stack, "glider") || !sc_is_equippable_in(entity, stack, slot))
        return false;
    return !sc_max_damage(pool, stack) ||
           sc_stack_damage(pool, stack) < sc_max_damage(pool, stack) - 1;
}

sc_equipment_slot sc_wings_of(const sc_entity *entity) {
    for (sc_equipment_slot slot = SC_OFFHAND; slot < SC_EQUIPMENT_SLOTS; slot++)
        if (has_wings_in(entity, slot))
            return slot;
    return SC_MAINHAND;
}

static bool can_glide(const sc_entity *entity) {
    return !entity->is_on_ground && !sc_vehicle_of(entity) && !entity->player->mover.is_flying &&
           !sc_has_effect(entity, SC_EFFECT_LEVITATION) && sc_wings_of(entity) != SC_MAINHAND;
}

void sc_try_gliding(sc_entity *entity) {
    entity->living->is_gliding =
        !entity->living->is_gliding && can_glide(entity) && !sc_is_in_water(entity);
}

void sc_tick_gliding(sc_level *level, sc_entity *entity) {
    enum { EVENT_TICKS = 10, WEAR_TICKS = 20 };
    sc_living *living = entity->living;
    if (!living->is_gliding)
        return;
    if (entity->velocity.y > -0.5 && entity->fall_distance > 1)
        entity->fall_distance = 1;
    // A session may give the mover wings that are no item.
    if (entity->player->control != SC_MOVES_BY_KEYS)
        living->is_gliding = can_glide(entity);
    int32_t ticks = sc_wrap_add32(living->glide_ticks, 1);
    if (!living->is_gliding || ticks % EVENT_TICKS != 0)
        return;
    if (ticks % WEAR_TICKS == 0 && sc_wings_of(entity) != SC_MAINHAND) {
        // The game draws to choose among the wings that it wears, even if there is one pair.
        sc_random_below(&entity->random, 1);
        sc_wear_equipment(level, entity, sc_wings_of(entity), 1);
    }
    sc_entity_game_event(entity, SC_GAME_EVENT_ELYTRA_GLIDE, entity);
}

void sc_crash(sc_level *level, sc_entity *entity, double old_speed) {
    float damage =
        (float)((old_speed - sqrt(sc_vec_horizontal_squared(entity->velocity))) * 10 - 3);
    if (damage <= 0)
        return;
    sc_entity_sound(entity, damage >= 5 ? "entity.player.big_fall" : "entity.player.small_fall", 1,
                    1);
    sc_entity_hurt(level, entity, damage, sc_damage_of("fly_into_wall"));
}

static void glide(sc_level *level, sc_entity *entity) {
    double speed = sqrt(sc_vec_horizontal_squared(entity->velocity));
    sc_set_velocity(entity,
                    sc_java_glide(entity->velocity, sc_view_vector(entity->yaw, entity->pitch),
                                  entity->pitch, sc_effective_gravity(entity)));
    sc_move(level, entity, entity->velocity);
    if (entity->collision.has_horizontal_collision)
        sc_crash(level, entity, speed);
}

// A swimmer rises and dives with its look, but does not leave the surface unless it jumps.
static void steer_swimmer(sc_level *level, sc_entity *entity) {
    double look = sc_view_vector(entity->yaw, entity->pitch).y;
    sc_state above = sc_get_block(level, sc_pos_at(sc_vec_add(entity->pos, sc_vec_of(0, 0.9, 0))));
    if (look <= 0 || entity->living->is_jumping || sc_state_has(above, SC_HAS_FLUID))
        entity->velocity.y += (look - entity->velocity.y) * (look < -0.2 ? 0.085 : 0.06);
}

void sc_player_travel(sc_level *level, sc_entity *entity) {
    enum { FRESH_JUMP_DELAY = 10 };
    sc_living *living = entity->living;
    if (living->jump_delay == FRESH_JUMP_DELAY)
        sc_exhaust_by_jumping(entity);
    if (living->is_swimming)
        steer_swimmer(level, entity);
    double rise = entity->velocity.y;
    living->is_gliding &= !sc_is_climbing(level, entity);
    if (living->is_gliding && !sc_is_in_water(entity) && !sc_is_in_lava(entity))
        glide(level, entity);
    else
        sc_living_travel(level, entity);
    if (entity->player->mover.is_flying && !sc_vehicle_of(entity))
        entity->velocity.y = rise * 0.6;
}

static sc_posture posture_of(sc_entity_pose pose) {
    switch (pose) {
    case SC_POSE_CROUCHING: return SC_CROUCHING;
    case SC_POSE_FALL_FLYING: return SC_GLIDING;
    case SC_POSE_SWIMMING:
    case SC_POSE_SPIN_ATTACK: return SC_SWIMMING;
    default: return SC_STANDING;
    }
}

static sc_dimensions size_in(const sc_entity *entity, sc_entity_pose pose) {
    sc_edition edition = entity->player->options.edition;
    sc_mover mover = {.pose = posture_of(pose)};
    sc_aabb box = sc_mover_box(&mover, edition);
    sc_dimensions size = entity->living->size;
    size.width = sc_entity_types[SC_ENTITY_PLAYER].width;
    size.height = (float)box.max.y;
    size.eye_height = (float)sc_mover_eye_height(&mover, edition);
    if (pose == SC_POSE_SLEEPING)
        size.width = size.height = size.eye_height = 0.2F;
    return size;
}

void sc_set_pose(sc_entity *entity, sc_entity_pose pose) {
    entity->living->pose = pose;
    entity->player->mover.pose = posture_of(pose);
    entity->living->size = size_in(entity, pose);
    entity->width = entity->living->size.width;
    entity->height = entity->living->size.height;
    sc_entity_set_pos(entity->level, entity, entity->pos);
}

static bool fits(sc_level *level, const sc_entity *entity, sc_entity_pose pose) {
    sc_dimensions size = size_in(entity, pose);
    sc_box feet =
        sc_box_grow(sc_box_move((sc_box){0}, entity->pos), size.width / 2, 0, size.width / 2);
    return sc_is_clear(
        level, entity,
        sc_box_inflate(sc_box_sweep(feet, sc_vec_of(0, size.height, 0)), -SC_EPSILON));
}

static sc_entity_pose wanted_pose(const sc_entity *entity) {
    if (entity->player->is_sleeping)
        return SC_POSE_SLEEPING;
    if (entity->living->is_swimming)
        return SC_POSE_SWIMMING;
    if (entity->living->is_gliding)
        return SC_POSE_FALL_FLYING;
    if (entity->player->spin_ticks > 0)
        return SC_POSE_SPIN_ATTACK;
    return sc_is_sneaking(entity) && !entity->player->mover.is_flying ? SC_POSE_CROUCHING
                                                                      : SC_POSE_STANDING;
}

// The mover chooses the pose of a player that it moves.
void sc_update_pose(sc_level *level, sc_entity *entity) {
    const sc_player *player = entity->player;
    if ((player->control == SC_MOVES_BY_KEYS && !player->is_sleeping) ||
        !fits(level, entity, SC_POSE_SWIMMING))
        return;
    sc_entity_pose pose = wanted_pose(entity);
    if (!entity->passes_through_blocks && !sc_vehicle_of(entity) && !fits(level, entity, pose))
        pose = fits(level, entity, SC_POSE_CROUCHING) ? SC_POSE_CROUCHING : SC_POSE_SWIMMING;
    sc_set_pose(entity, pose);
}

static bool is_too_fast(const sc_entity *entity, sc_vec by) {
    const int32_t *rules = entity->level->server->game_rules;
    bool glides = entity->living->is_gliding;
    return rules[SC_RULE_PLAYER_MOVEMENT_CHECK] &&
           (!glides || rules[SC_RULE_ELYTRA_MOVEMENT_CHECK]) &&
           sc_vec_length_squared(by) - sc_vec_length_squared(entity->velocity) >
               (glides ? 300 : 100);
}

// The server makes the move itself, and believes the client unless it ends up well apart
// horizontally, or the client's place is inside a block.
static bool is_believed(sc_level *level, const sc_entity *entity, sc_box old_box, sc_vec to) {
    sc_vec apart = sc_vec_subtract(to, entity->pos);
    bool is_wrong = sc_vec_horizontal_squared(apart) > 0.0625 &&
                    !sc_is_invulnerable_player(entity) && entity->living->impulse_grace_ticks <= 0;
    if (entity->passes_through_blocks ||
        !sc_is_clear(level, entity, sc_box_inflate(old_box, -1e-5F)))
        return true;
    return !is_wrong &&
           sc_is_clear(level, entity, sc_box_inflate(sc_box_move(entity->box, apart), -1e-5F));
}

void sc_receive_move(sc_entity *entity, sc_vec to, bool is_on_ground) {
    sc_level *level = entity->level;
    sc_player *player = entity->player;
    sc_vec from = entity->pos, wanted = sc_vec_subtract(to, player->last_good_pos), moved = {0};
    if (sc_vehicle_of(entity) || player->is_sleeping || !sc_vec_is_finite(to) ||
        is_too_fast(entity, wanted))
        return;
    if (entity->is_on_ground && !is_on_ground && wanted.y > 0) {
        sc_jump(level, entity);
        sc_exhaust_by_jumping(entity);
    }
    sc_box old_box = entity->box;
    sc_move(level, entity, wanted);
    if (is_believed(level, entity, old_box, to)) {
        sc_vec start = player->path.is_set ? player->path.from : from;
        player->path = (sc_path){start, to, sc_vec_subtract(to, start), true};
        player->last_good_pos = to;
        player->known_movement = moved = sc_vec_subtract(to, from);
        player->has_reported_move = true;
        from = to;
    }
    sc_entity_set_pos(level, entity, from);
    sc_set_on_ground(level, entity, is_on_ground, moved);
    sc_check_fall(level, entity, moved.y);
    if (moved.y > 0)
        entity->fall_distance = 0;
    if (is_on_ground && entity->living->impulse_grace_ticks == 0)
        entity->living->has_impulse = false;
    sc_exhaust_by_moving(entity, moved);
}
