// How a living entity moves in a tick: through air, through fluids, on ladders and by jumping. The
// game computes in floats here, and each rounding counts.
#include "sim/entity/base_tick.h"
#include "sim/entity/living/parts.h"
#include "sim/entity/move.h"
#include "sim/level/inside_effects.h"
#include "sim/level/living/attributes.h"
#include "sim/level/reads.h"

// The acceleration that its input gives it off the ground.
#define DRIFT 0.02F

enum { JUMP_DELAY_TICKS = 10 };

void sc_accelerate(sc_entity *entity, float speed) {
    sc_vec input = entity->living->input, push = {0};
    double length = sc_vec_length_squared(input);
    if (length >= SC_EPSILON) {
        input = sc_vec_scale(length > 1 ? sc_vec_normalise(input) : input, speed);
        float sine = sc_sin(entity->yaw * SC_RADIANS_PER_DEGREE),
              cosine = sc_cos(entity->yaw * SC_RADIANS_PER_DEGREE);
        push = sc_vec_of(input.x * cosine - input.z * sine, input.y,
                         input.z * cosine + input.x * sine);
    }
    sc_add_velocity(entity, push.x, push.y, push.z);
}

// Returns whether the fluid is deep enough to swim in.
static bool is_deep(const sc_entity *entity, sc_fluid_kind fluid) {
    return entity->fluid_depth[fluid] > (sc_eye_height(entity) < 0.4 ? 0 : 0.4);
}

// Returns its vertical speed after a tick of gravity in a fluid (the game's
// getFluidFallingAdjustedMovement).
static double sink(const sc_entity *entity, double gravity, double rise, bool was_sinking) {
    if (gravity == 0 || entity->living->is_sprinting)
        return rise;
    bool hovers = was_sinking && fabs(rise - 0.005) >= 0.003 && fabs(rise - gravity / 16) < 0.003;
    return hovers ? -0.003 : rise - gravity / 16;
}

// If it is pressing against a bank that it could stand on, it jumps out.
static void jump_out_of_fluid(sc_level *level, sc_entity *entity, double old_y) {
    sc_vec velocity = entity->velocity;
    sc_box raised = sc_box_move(
        entity->box, sc_vec_of(velocity.x, velocity.y + 0.6F - entity->pos.y + old_y, velocity.z));
    if (!entity->collision.has_horizontal_collision || !sc_is_clear(level, entity, raised))
        return;
    sc_block_box blocks = sc_blocks_in(sc_box_inflate(raised, -SC_EPSILON));
    SC_EACH_POS (pos, blocks) {
        if (sc_state_has(sc_get_block(level, pos), SC_HAS_FLUID))
            return;
    }
    entity->velocity.y = 0.3F;
}

void sc_travel_in_water(sc_level *level, sc_entity *entity) {
    const sc_living *living = entity->living;
    bool was_sinking = entity->velocity.y <= 0;
    double old_y = entity->pos.y, gravity = sc_effective_gravity(entity);
    float kept = living->rules->water_slowdown > 0 ? living->rules->water_slowdown : 0.8F;
    float efficiency = (float)sc_attribute_value(entity, SC_ATTRIBUTE_WATER_MOVEMENT_EFFICIENCY) *
                       (entity->is_on_ground ? 1 : 0.5F);
    if (living->is_sprinting)
        kept = 0.9F;
    kept += (0.54600006F - kept) * efficiency;
    if (sc_has_effect(entity, SC_EFFECT_DOLPHINS_GRACE))
        kept = 0.96F;
    sc_accelerate(entity, DRIFT + (living->speed - DRIFT) * efficiency);
    sc_move(level, entity, entity->velocity);
    if (entity->collision.has_horizontal_collision && sc_is_climbing(level, entity))
        entity->velocity.y = 0.2;
    sc_scale_velocity(entity, kept, 0.8F, kept);
    entity->velocity.y = sink(entity, gravity, entity->velocity.y, was_sinking);
    jump_out_of_fluid(level, entity, old_y);
}

static void travel_in_lava(sc_level *level, sc_entity *entity) {
    bool was_sinking = entity->velocity.y <= 0;
    double old_y = entity->pos.y, gravity = sc_effective_gravity(entity);
    sc_accelerate(entity, DRIFT);
    sc_move(level, entity, entity->velocity);
    sc_scale_velocity(entity, 0.5, is_deep(entity, SC_LAVA) ? 0.5 : 0.8F, 0.5);
    if (!is_deep(entity, SC_LAVA))
        entity->velocity.y = sink(entity, gravity, entity->velocity.y, was_sinking);
    if (gravity != 0)
        sc_add_velocity(entity, 0, -gravity / 4, 0);
    jump_out_of_fluid(level, entity, old_y);
}

// A ladder limits its speed, and a player who sneaks holds on.
static void hold_on_to_ladder(sc_level *level, sc_entity *entity) {
    const float limit = 0.15F;
    sc_vec velocity = entity->velocity;
    bool holds = velocity.y < 0 && sc_is_sneaking(entity) &&
                 !sc_state_is(sc_get_block(level, sc_pos_at(entity->pos)), SC_BLOCK_SCAFFOLDING);
    entity->fall_distance = 0;
    sc_set_velocity(entity, sc_vec_of(sc_clamp(velocity.x, -limit, limit),
                                      holds ? 0 : sc_max(velocity.y, -limit),
                                      sc_clamp(velocity.z, -limit, limit)));
}

static float acceleration_of(const sc_entity *entity, float friction) {
    const sc_living *living = entity->living;
    if (!entity->is_on_ground)
        return entity->player && living->is_sprinting ? 0.025999999F : DRIFT;
    return friction > 0.6 ? living->speed * (0.21600002F / (friction * friction * friction))
                          : living->speed;
}

static void travel_in_air(sc_level *level, sc_entity *entity) {
    float friction = 1;
    if (entity->is_on_ground)
        friction = sc_modified_friction(entity, sc_ground_friction(level, entity),
                                        SC_ATTRIBUTE_FRICTION_MODIFIER);
    sc_accelerate(entity, acceleration_of(entity, friction));
    if (sc_is_climbing(level, entity))
        hold_on_to_ladder(level, entity);
    sc_move(level, entity, entity->velocity);
    sc_vec velocity = entity->velocity;
    if ((entity->collision.has_horizontal_collision || entity->living->is_jumping) &&
        (sc_is_climbing(level, entity) ||
         (entity->was_in_powder_snow && sc_walks_on_powder_snow(entity))))
        velocity.y = 0.2;
    if (sc_has_effect(entity, SC_EFFECT_LEVITATION))
        velocity.y += (0.05 * sc_effect_level(entity, SC_EFFECT_LEVITATION) - velocity.y) * 0.2;
    else
        velocity.y -= sc_effective_gravity(entity);
    float kept = friction * sc_modified_friction(entity, 0.91F, SC_ATTRIBUTE_AIR_DRAG_MODIFIER);
    sc_set_velocity(entity, sc_vec_multiply(velocity, kept, sc_air_drag(entity), kept));
}

void sc_living_travel(sc_level *level, sc_entity *entity) {
    const sc_living_rules *rules = entity->living->rules;
    bool stands = rules->stands_on_lava &&
                  sc_state_fluid[sc_get_block(level, sc_pos_at(entity->pos))].kind == SC_LAVA;
    if (stands || !(sc_is_in_water(entity) || sc_is_in_lava(entity))) {
        if (entity->living->is_gliding && !entity->is_on_ground)
            sc_note_unsupported(level, sc_pos_at(entity->pos), "the gliding of a %s",
                                sc_entity_types[entity->type].name);
        travel_in_air(level, entity);
        return;
    }
    if (sc_is_in_water(entity))
        (rules->travel_in_water ? rules->travel_in_water : sc_travel_in_water)(level, entity);
    else
        travel_in_lava(level, entity);
    if (entity->passengers.count && is_deep(entity, SC_WATER) &&
        sc_entity_type_is_in(entity, "can_float_while_ridden"))
        sc_add_velocity(entity, 0, 0.04F, 0);
}

void sc_travel_flying(sc_level *level, sc_entity *entity, float speed) {
    double kept = sc_is_in_lava(entity) ? 0.5 : 0.91F;
    if (sc_is_in_water(entity))
        kept = 0.8F;
    sc_accelerate(entity, sc_is_in_water(entity) || sc_is_in_lava(entity) ? DRIFT : speed);
    sc_move(level, entity, entity->velocity);
    sc_scale_velocity(entity, kept, kept, kept);
}

void sc_jump(sc_level *level, sc_entity *entity) {
    bool is_stuck =
        sc_state_is(sc_get_block(level, sc_pos_at(entity->pos)), SC_BLOCK_HONEY_BLOCK) ||
        sc_state_is(sc_get_block(level, sc_ground_of(level, entity, 0.500001F)),
                    SC_BLOCK_HONEY_BLOCK);
    float power =
        (float)sc_attribute_value(entity, SC_ATTRIBUTE_JUMP_STRENGTH) * (is_stuck ? 0.5F : 1) +
        0.1F * (float)sc_effect_level(entity, SC_EFFECT_JUMP_BOOST);
    if (power <= 1e-5F)
        return;
    entity->velocity.y = sc_max(power, entity->velocity.y);
    float angle = entity->yaw * SC_RADIANS_PER_DEGREE;
    if (entity->living->is_sprinting)
        sc_add_velocity(entity, -sc_sin(angle) * 0.2, 0, sc_cos(angle) * 0.2);
}

void sc_try_jumping(sc_level *level, sc_entity *entity) {
    sc_living *living = entity->living;
    sc_fluid_kind fluid = sc_is_in_lava(entity) ? SC_LAVA : SC_WATER;
    bool is_wet = sc_is_in_water(entity) || sc_is_in_lava(entity);
    if (!living->is_jumping) {
        living->jump_delay = 0;
    } else if (is_wet && (!entity->is_on_ground || is_deep(entity, fluid))) {
        sc_add_velocity(entity, 0, 0.04F, 0);
    } else if (entity->is_on_ground && living->jump_delay == 0) {
        sc_jump(level, entity);
        living->jump_delay = JUMP_DELAY_TICKS;
    }
}
