// The steps of a player whose client simctl plays. The mover has the physics; here it is told what
// the player wears and what effects it has, and the server is told what came of each step.
#include "sim/blocks/pistons/moving_piston.h"
#include "sim/entity/base_tick.h"
#include "sim/entity/move.h"
#include "sim/entity/player/parts.h"
#include "sim/entity/steps.h"
#include "sim/movement/mover.h"

// A player with no more food than this cannot sprint.
enum { TOO_HUNGRY_TO_SPRINT = 6 };

// The keys that steer a mount, or a player in flight.
enum { STEERING_KEYS = SC_KEY_FORWARD | SC_KEY_BACK | SC_KEY_LEFT | SC_KEY_RIGHT | SC_KEY_JUMP };

static uint16_t block_at(void *player, int32_t x, int32_t y, int32_t z) {
    return sc_get_block(((sc_entity *)player)->level, (sc_pos){x, y, z});
}

// Gives the mover the obstacles that block states do not tell it of: solid entities and moving
// blocks. Returns how many there are, even if that is more than `capacity`.
static size_t other_boxes(void *context, sc_aabb area, sc_aabb *boxes, size_t capacity) {
    const sc_entity *player = context;
    sc_level *level = player->level;
    sc_box box = {{area.min.x, area.min.y, area.min.z}, {area.max.x, area.max.y, area.max.z}};
    level->obstacles.count = 0;
    sc_add_entity_obstacles(level, player, box);
    sc_block_box around = sc_block_box_grow(sc_blocks_in(box), 1);
    SC_EACH_POS (pos, around) {
        if (sc_family_of(sc_get_block(level, pos)) == SC_FAMILY_MOVING_PISTON &&
            sc_moving_piston_at(level, pos))
            sc_moving_block_obstacles(sc_moving_piston_at(level, pos), SC_DIRECTIONS,
                                      &level->obstacles);
    }
    for (size_t i = 0; i < MIN(level->obstacles.count, capacity); i++) {
        const sc_box *each = &level->obstacles.items[i].box;
        boxes[i] = (sc_aabb){{each->min[0], each->min[1], each->min[2]},
                             {each->max[0], each->max[1], each->max[2]}};
    }
    return level->obstacles.count;
}

sc_entity_pose sc_pose_of_mover(const sc_mover *mover) {
    static const sc_entity_pose poses[] = {SC_POSE_STANDING, SC_POSE_CROUCHING, SC_POSE_SWIMMING,
                                           SC_POSE_FALL_FLYING};
    return poses[mover->pose];
}

static void note_unknown_attributes(const sc_entity *entity) {
    static const sc_attribute unknown[] = {SC_ATTRIBUTE_GRAVITY, SC_ATTRIBUTE_JUMP_STRENGTH,
                                           SC_ATTRIBUTE_STEP_HEIGHT, SC_ATTRIBUTE_SCALE};
    for (size_t i = 0; i < G_N_ELEMENTS(unknown); i++)
        if (fabs(sc_attribute_value(entity, unknown[i]) - sc_attributes[unknown[i]].usual) > 1e-6)
            sc_note_unsupported(entity->level, sc_pos_at(entity->pos),
                                "the movement of a player with another %s",
                                sc_attributes[unknown[i]].name);
}

// Returns the mover with what the player's attributes, effects and equipment add to its settings.
// The attribute of speed includes speed, slowness and frost.
static sc_mover equipped_mover(const sc_entity *entity) {
    sc_mover mover = entity->player->mover;
    double speed = sc_attribute_value(entity, SC_ATTRIBUTE_MOVEMENT_SPEED);
    if (speed != 0.1F)
        mover.movement_speed = mover.movement_speed / 0.1F * speed;
    mover.frozen_ticks = 0;
    mover.jump_boost = MAX(mover.jump_boost, sc_effect_level(entity, SC_EFFECT_JUMP_BOOST));
    mover.levitation = MAX(mover.levitation, sc_effect_level(entity, SC_EFFECT_LEVITATION));
    mover.slow_falling |= sc_has_effect(entity, SC_EFFECT_SLOW_FALLING);
    mover.blindness |= sc_has_effect(entity, SC_EFFECT_BLINDNESS);
    mover.weaving |= sc_has_effect(entity, SC_EFFECT_WEAVING);
    if (sc_has_effect(entity, SC_EFFECT_DOLPHINS_GRACE))
        mover.dolphin_ticks = MAX(mover.dolphin_ticks, 1);
    mover.depth_strider =
        MAX(mover.depth_strider,
            sc_floor(sc_attribute_value(entity, SC_ATTRIBUTE_WATER_MOVEMENT_EFFICIENCY) * 3 + 0.5));
    mover.swift_sneak =
        MAX(mover.swift_sneak,
            sc_floor((sc_attribute_value(entity, SC_ATTRIBUTE_SNEAKING_SPEED) - 0.3) / 0.15 + 0.5));
    mover.has_elytra |= sc_wings_of(entity) != SC_MAINHAND;
    mover.has_leather_boots |= sc_equipment(entity, SC_FEET)->item == SC_ITEM_LEATHER_BOOTS;
    mover.is_hungry |=
        entity->player->food.level <= TOO_HUNGRY_TO_SPRINT && !sc_is_invulnerable_player(entity);
    // Pistons, explosions and commands may have moved the entity since its last step.
    mover.position = sc_xyz_from(entity->pos);
    mover.velocity = sc_xyz_from(entity->velocity);
    mover.fall_distance = entity->fall_distance;
    return mover;
}

// Keeps the outcome of a step, but not what equipped_mover added for it.
static void keep_outcome(sc_mover *mover, const sc_mover *stepped) {
    size_t first = offsetof(sc_mover, movement_speed), end = offsetof(sc_mover, pose);
    sc_mover old = *mover;
    *mover = *stepped;
    memcpy((char *)mover + first, (char *)&old + first, end - first);
    mover->swim_multiplier = stepped->swim_multiplier;
    mover->dolphin_ticks = stepped->dolphin_ticks;
    mover->rocket_ticks = stepped->rocket_ticks;
}

static uint32_t keys_of(const sc_entity *entity) {
    const sc_player *player = entity->player;
    const sc_nbt *effects = sc_component_in(entity, player->use.stack, "use_effects");
    bool is_slowed = player->use.stack.count && sc_float_in(effects, "speed_multiplier", 0.2F) < 1;
    uint32_t keys = player->keys | (is_slowed ? SC_KEY_CONSUME : 0);
    return sc_is_alive(entity) ? keys : 0;
}

static void tell_server(sc_level *level, sc_entity *entity) {
    sc_player *player = entity->player;
    const sc_mover *mover = &player->mover;
    sc_living *living = entity->living;
    sc_vec from = entity->pos, moved = sc_vec_subtract(sc_vec_from(mover->position), from);
    double speed = sqrt(sc_vec_horizontal_squared(entity->velocity));
    living->is_sprinting = mover->is_sprinting;
    living->is_swimming = mover->is_swimming;
    living->is_gliding = mover->is_gliding;
    if (entity->is_on_ground && !mover->is_on_ground && moved.y > 0)
        sc_exhaust_by_jumping(entity);
    sc_entity_set_pos(level, entity, sc_vec_from(mover->position));
    sc_set_pose(entity, sc_pose_of_mover(mover));
    sc_set_velocity(entity, sc_vec_from(mover->velocity));
    player->path = (sc_path){from, entity->pos, sc_vec_from(player->last.movement), true};
    player->known_movement = moved;
    entity->collision.has_horizontal_collision = mover->hit_x || mover->hit_z;
    if (mover->is_flying) {
        entity->is_on_ground = mover->is_on_ground;
        return;
    }
    sc_vec velocity = entity->velocity;
    entity->fall_distance = player->last.landed_from;
    sc_set_on_ground(level, entity, mover->is_on_ground, moved);
    sc_count_steps(level, entity, moved);
    sc_check_fall(level, entity, 0);
    entity->fall_distance = moved.y > 0 ? 0 : mover->fall_distance;
    entity->velocity = velocity;
    if (mover->is_on_ground && living->impulse_grace_ticks == 0)
        living->has_impulse = false;
    if (mover->is_gliding && entity->collision.has_horizontal_collision)
        sc_crash(level, entity, speed);
    sc_exhaust_by_moving(entity, moved);
}

// A passenger or a sleeper stays where the server has put it.
static void stay_put(sc_entity *entity) {
    sc_player *player = entity->player;
    player->mover.position = sc_xyz_from(entity->pos);
    player->mover.is_on_ground = player->mover.is_sprinting = player->mover.is_gliding = false;
    player->last = (sc_move_result){.outcome = SC_IMMOBILE, .position = player->mover.position};
    player->known_movement = (sc_vec){0};
    entity->living->is_sprinting = entity->living->is_gliding = false;
    if (sc_vehicle_of(entity))
        entity->fall_distance = 0;
}

static void move_by_keys(sc_level *level, sc_entity *entity) {
    sc_player *player = entity->player;
    note_unknown_attributes(entity);
    if (player->mover.is_flying && (player->keys & (STEERING_KEYS | SC_KEY_SNEAK)))
        sc_note_unsupported(level, sc_pos_at(entity->pos), "flying by keys");
    sc_mover mover = equipped_mover(entity);
    player->options.has_fast_lava = level->view.dimension.fast_lava;
    sc_move_input input = {.keys = keys_of(entity),
                           .yaw = entity->yaw,
                           .pitch = entity->pitch,
                           .report = player->report};
    player->last = sc_mover_step_with_tags(
        level->view.tags, &mover, &input, &player->options,
        &(sc_move_world){.context = entity, .block = block_at, .boxes = other_boxes});
    keep_outcome(&player->mover, &mover);
    tell_server(level, entity);
}

static bool holds(const sc_entity *entity, sc_item item) {
    return sc_equipment(entity, SC_MAINHAND)->item == item ||
           sc_equipment(entity, SC_OFFHAND)->item == item;
}

// A pig or a strider follows its food on a stick, with no key held.
static bool steers(const sc_entity *rider, const sc_entity *mount) {
    if (!mount->living || sc_passenger_of(mount, 0) != rider ||
        !sc_equipment(mount, mount->type == SC_ENTITY_HAPPY_GHAST ? SC_BODY : SC_SADDLE)->count)
        return false;
    switch (mount->type) {
    case SC_ENTITY_PIG: return holds(rider, SC_ITEM_CARROT_ON_A_STICK);
    case SC_ENTITY_STRIDER: return holds(rider, SC_ITEM_WARPED_FUNGUS_ON_A_STICK);
    default: return rider->player->keys & STEERING_KEYS;
    }
}

void sc_step_player(sc_entity *entity) {
    sc_player *player = entity->player;
    const sc_entity *mount = sc_vehicle_of(entity);
    if (mount && player->control != SC_MOVES_BY_PACKETS && steers(entity, mount))
        sc_note_unsupported(entity->level, sc_pos_at(mount->pos), "steering a %s",
                            sc_entity_types[mount->type].name);
    if (player->control != SC_MOVES_BY_KEYS) {
        if (player->tracks_movement)
            player->known_movement = sc_vec_subtract(entity->pos, player->last_good_pos);
        sc_player_apply_input(entity);
        return;
    }
    sc_step_digging(entity);
    if (sc_vehicle_of(entity) || player->is_sleeping || player->is_gone)
        stay_put(entity);
    else
        move_by_keys(entity->level, entity);
    player->report = (sc_move_report){0};
}
