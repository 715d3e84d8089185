// The order of a living entity's tick, and the harm that its surroundings do to it.
#include "sim/entity/base_tick.h"
#include "sim/entity/living/parts.h"
#include "sim/entity/move.h"
#include "sim/entity/riding.h"
#include "sim/level/damage.h"
#include "sim/level/inside_effects.h"
#include "sim/level/living/equipment.h"
#include "sim/level/reads.h"
#include "sim/loot/enchantments/enchantments.h"
#include "sim/world/suffocation.h"

// Any part of a living entity's velocity that is smaller than this becomes 0.
#define MIN_SPEED 0.003

enum { DROWNING_AIR = -20, AIR_PER_BREATH = 4, ATTACKER_MEMORY_TICKS = 100, TICKS_PER_CHILL = 40 };

static sc_vec eye_of(const sc_entity *entity) {
    return sc_vec_of(entity->pos.x, entity->pos.y + sc_eye_height(entity), entity->pos.z);
}

static bool is_in_wall(sc_level *level, const sc_entity *entity) {
    if (entity->passes_through_blocks || entity->living->pose == SC_POSE_SLEEPING)
        return false;
    sc_vec eye = eye_of(entity);
    double half = (double)(entity->width * 0.8F) / 2;
    sc_box head =
        sc_box_grow((sc_box){{eye.x, eye.y, eye.z}, {eye.x, eye.y, eye.z}}, half, 5e-7, half);
    sc_block_box around = sc_blocks_in(head);
    SC_EACH_POS (pos, around) {
        sc_state state = sc_get_block(level, pos);
        sc_shape shape = sc_shapes[sc_state_collision[state]];
        for (int i = 0; i < shape.box_count && sc_suffocates(&level->view, state); i++)
            if (sc_boxes_intersect(sc_box_move(sc_boxes[shape.first_box + i], sc_corner_of(pos)),
                                   sc_box_inflate(head, -SC_EPSILON)))
                return true;
    }
    return false;
}

static void breathe(sc_entity *entity) {
    if (entity->air_ticks < sc_max_air(entity))
        entity->air_ticks = MIN(entity->air_ticks + AIR_PER_BREATH, sc_max_air(entity));
}

static void lose_air(sc_level *level, sc_entity *entity) {
    double bonus = sc_attribute_value(entity, SC_ATTRIBUTE_OXYGEN_BONUS);
    if (bonus <= 0 || sc_random_double(&entity->random) < 1 / (bonus + 1))
        entity->air_ticks--;
    if (entity->air_ticks <= DROWNING_AIR) {
        entity->air_ticks = 0;
        sc_entity_hurt(level, entity, 2, sc_damage_of("drown"));
    }
}

// The breath of the nautilus stops the loss of air, but does not give any back.
static void tick_air(sc_level *level, sc_entity *entity) {
    if (!entity->has_eyes_in_water ||
        sc_state_is(sc_get_block(level, sc_pos_at(eye_of(entity))), SC_BLOCK_BUBBLE_COLUMN)) {
        breathe(entity);
        return;
    }
    bool holds_air = sc_has_effect(entity, SC_EFFECT_BREATH_OF_THE_NAUTILUS);
    bool needs_none = entity->living->breathes_under_water ||
                      (entity->type == SC_ENTITY_HAPPY_GHAST && sc_is_baby(entity)) ||
                      sc_is_invulnerable_player(entity);
    if (sc_has_effect(entity, SC_EFFECT_WATER_BREATHING) ||
        sc_has_effect(entity, SC_EFFECT_CONDUIT_POWER) || (needs_none && !holds_air))
        breathe(entity);
    else if (!holds_air)
        lose_air(level, entity);
    sc_entity *vehicle = sc_vehicle_of(entity);
    if (vehicle && sc_entity_type_is_in(vehicle, "dismounts_underwater"))
        sc_stop_riding(entity);
}

void sc_run_equipment_location_effects(sc_entity *entity) {
    for (sc_equipment_slot slot = 0; slot < SC_EQUIPMENT_SLOTS; slot++)
        if (sc_equipment(entity, slot)->components)
            sc_run_location_effects(entity, slot);
}

static void note_position(sc_entity *entity) {
    sc_living *living = entity->living;
    if (living->has_last_pos && sc_pos_equal(living->last_pos, sc_pos_at(entity->pos)))
        return;
    living->has_last_pos = true;
    living->last_pos = sc_pos_at(entity->pos);
    sc_run_equipment_location_effects(entity);
}

static void forget_attackers(sc_level *level, sc_entity *entity) {
    sc_living *living = entity->living;
    if (living->last_player_ticks > 0)
        living->last_player_ticks--;
    else
        living->last_player.is_set = false;
    const sc_entity *attacker = sc_referred_entity(level, &living->last_attacker);
    if (living->last_attacker.is_set &&
        ((attacker && !sc_is_alive(attacker)) ||
         (int64_t)entity->ticks - living->last_attacked_at > ATTACKER_MEMORY_TICKS))
        living->last_attacker.is_set = false;
}

void sc_living_base_tick(sc_level *level, sc_entity *entity) {
    sc_living *living = entity->living;
    sc_tick_enchantments(entity);
    sc_base_tick(level, entity);
    if (sc_is_alive(entity)) {
        if (is_in_wall(level, entity))
            sc_entity_hurt(level, entity, 1, sc_damage_of("in_wall"));
        tick_air(level, entity);
        note_position(entity);
    }
    living->hurt_ticks -= living->hurt_ticks > 0;
    living->invulnerable_ticks -= living->invulnerable_ticks > 0 && !entity->player;
    if (living->health <= 0)
        (living->rules->tick_death ? living->rules->tick_death : sc_living_tick_death)(level,
                                                                                       entity);
    forget_attackers(level, entity);
    sc_tick_effects(entity);
    if (sc_is_mob(entity))
        sc_tick_ambient_sound(entity);
}

void sc_tick_freezing(sc_level *level, sc_entity *entity) {
    sc_attribute_modifier frost = {.attribute = SC_ATTRIBUTE_MOVEMENT_SPEED,
                                   .id = "minecraft:powder_snow"};
    if (!entity->is_in_powder_snow || !sc_can_freeze(entity))
        entity->frozen_ticks = MAX(entity->frozen_ticks - 2, 0);
    sc_remove_modifier(entity, frost.attribute, frost.id);
    if (entity->frozen_ticks > 0 &&
        !sc_state_has(sc_get_block(level, sc_ground_of(level, entity, 0.2F)), SC_IS_AIR)) {
        frost.amount =
            -0.05F * ((float)MIN(entity->frozen_ticks, SC_TICKS_TO_FREEZE) / SC_TICKS_TO_FREEZE);
        sc_add_modifier(entity, frost);
    }
    if (entity->ticks % TICKS_PER_CHILL == 0 && entity->frozen_ticks >= SC_TICKS_TO_FREEZE &&
        sc_can_freeze(entity))
        sc_entity_hurt(level, entity, 1, sc_damage_of("freeze"));
}

void sc_living_push_entities(sc_level *level, sc_entity *entity) {
    enum { CRAMMING_DAMAGE = 6 };
    g_auto(sc_found_entities) found;
    sc_find_entities(level, entity->box, &found);
    int32_t count = 0, on_foot = 0, limit = level->server->game_rules[SC_RULE_MAX_ENTITY_CRAMMING];
    for (size_t i = 0; i < found.count; i++) {
        if (found.items[i] == entity || !sc_is_pushable(level, found.items[i]))
            continue;
        on_foot += !sc_vehicle_of(found.items[i]);
        found.items[count++] = found.items[i];
    }
    if (limit > 0 && count >= limit && sc_random_below(&entity->random, 4) == 0 && on_foot >= limit)
        sc_entity_hurt(level, entity, CRAMMING_DAMAGE, sc_damage_of("cramming"));
    const sc_living_rules *rules = entity->living->rules;
    for (int32_t i = 0; i < count; i++)
        if (!rules->pushes || rules->pushes(level, entity, found.items[i]))
            sc_push_entity(level, found.items[i], entity);
}

// A player's x and z count together.
static void drop_tiny_velocity(sc_entity *entity) {
    sc_vec *velocity = &entity->velocity;
    if (entity->player && sc_vec_horizontal_squared(*velocity) < 9e-6)
        velocity->x = velocity->z = 0;
    for (int axis = 0; axis < 3; axis++)
        if ((axis == SC_Y || !entity->player) && fabs(velocity->at[axis]) < MIN_SPEED)
            velocity->at[axis] = 0;
}

static void steer(sc_level *level, sc_entity *entity) {
    sc_living *living = entity->living;
    if (living->rules->apply_input) {
        living->rules->apply_input(entity);
    } else {
        living->input.x = (float)living->input.x * 0.98F;
        living->input.z = (float)living->input.z * 0.98F;
    }
    if (living->health <= 0 || (entity->player && living->pose == SC_POSE_SLEEPING)) {
        living->is_jumping = false;
        living->input.x = living->input.z = 0;
    } else if (!living->has_no_ai && living->rules->think) {
        living->rules->think(level, entity);
    }
}

void sc_living_ai_step(sc_level *level, sc_entity *entity) {
    sc_living *living = entity->living;
    const sc_living_rules *rules = living->rules;
    living->jump_delay -= living->jump_delay > 0;
    drop_tiny_velocity(entity);
    steer(level, entity);
    sc_try_jumping(level, entity);
    if (sc_has_effect(entity, SC_EFFECT_SLOW_FALLING) ||
        sc_has_effect(entity, SC_EFFECT_LEVITATION))
        entity->fall_distance = 0;
    if (!living->has_no_ai)
        (rules->travel ? rules->travel : sc_living_travel)(level, entity);
    sc_apply_block_effects(level, entity);
    sc_tick_freezing(level, entity);
    (rules->push_entities ? rules->push_entities : sc_living_push_entities)(level, entity);
    if (rules->is_hurt_by_water && (sc_is_in_water(entity) || sc_is_in_rain(entity)))
        sc_entity_hurt(level, entity, 1, sc_damage_of("drown"));
}

// The more arrows stick in it, the sooner one goes.
static void shed_arrows(sc_living *living) {
    if (living->arrow_count <= 0)
        return;
    if (living->arrow_ticks <= 0)
        living->arrow_ticks = 20 * (30 - MIN(living->arrow_count, 30));
    if (--living->arrow_ticks <= 0)
        living->arrow_count--;
}

void sc_living_tick(sc_level *level, sc_entity *entity) {
    sc_living *living = entity->living;
    const sc_living_rules *rules = living->rules;
    (rules->base_tick ? rules->base_tick : sc_living_base_tick)(level, entity);
    if (rules->update_item_use)
        rules->update_item_use(level, entity);
    shed_arrows(living);
    sc_update_equipment(level, entity);
    if (!entity->is_removed)
        (rules->ai_step ? rules->ai_step : sc_living_ai_step)(level, entity);
    if (sc_is_mob(entity))
        sc_turn_body(entity);
    else if (entity->player)
        living->head_yaw = entity->yaw;
    living->glide_ticks = living->is_gliding ? sc_wrap_add32(living->glide_ticks, 1) : 0;
    living->impulse_grace_ticks -= living->impulse_grace_ticks > 0;
    sc_set_health(entity, living->health);
    sc_set_absorption(entity, living->absorption);
    if (living->scale != (float)sc_attribute_value(entity, SC_ATTRIBUTE_SCALE))
        sc_refresh_size(entity);
}
