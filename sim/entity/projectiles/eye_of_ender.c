// An eye of ender floats through blocks toward a point, and then drops or shatters.
//
// Unverified: no recording of the game that simctl was checked against has this.
#include "sim/entity/projectiles/kinds.h"
#include "sim/level/drops.h"

enum { LIFE_TICKS = 80, SHATTER_EVENT = 2003 };

// Toward a target that is further than RANGE, it goes that far and climbs by CLIMB.
enum { RANGE = 12, CLIMB = 8 };

void sc_aim_eye_of_ender(sc_entity *eye, sc_vec target) {
    sc_eye_of_ender_state *state = sc_as_eye_of_ender(eye);
    sc_vec way = sc_vec_subtract(target, eye->pos);
    double distance = sqrt(sc_vec_horizontal_squared(way));
    state->target = target;
    if (distance > RANGE)
        state->target = sc_vec_add(
            eye->pos, sc_vec_of(way.x / distance * RANGE, CLIMB, way.z / distance * RANGE));
    state->has_target = true;
    state->life = 0;
    state->survives = sc_random_below(&eye->random, 5) > 0;
}

// Returns its velocity after it has moved to `pos`. It slows when it is nearly over its target.
static sc_vec steered(sc_vec velocity, sc_vec pos, sc_vec target) {
    sc_vec way = sc_vec_of(target.x - pos.x, 0, target.z - pos.z);
    double distance = sqrt(sc_vec_length_squared(way)), kept = distance < 1 ? 0.8 : 1;
    double speed = sc_lerp(0.0025, sqrt(sc_vec_horizontal_squared(velocity)), distance) * kept;
    double rise = velocity.y * kept, wanted = pos.y - velocity.y < target.y ? 1 : -1;
    return sc_vec_add(sc_vec_scale(way, speed / distance),
                      sc_vec_of(0, rise + (wanted - rise) * 0.015, 0));
}

static void tick(sc_level *level, sc_entity *eye) {
    sc_eye_of_ender_state *state = sc_as_eye_of_ender(eye);
    sc_base_tick(level, eye);
    sc_vec pos = sc_vec_add(eye->pos, eye->velocity);
    if (state->has_target)
        sc_set_velocity(eye, steered(eye->velocity, pos, state->target));
    sc_entity_set_pos(level, eye, pos);
    if (state->life < LIFE_TICKS) {
        state->life++;
        return;
    }
    sc_entity_sound(eye, "entity.ender_eye.death", 1, 1);
    sc_entity_discard(level, eye);
    if (state->survives)
        sc_spawn_item(level, eye->pos, state->stack);
    else
        sc_level_event(level, sc_pos_at(eye->pos), NULL, SHATTER_EVENT, 0);
}

static void start(sc_entity *eye) {
    sc_as_eye_of_ender(eye)->stack = sc_stack_of(SC_ITEM_ENDER_EYE, 1);
}

static void fields(sc_level *level, const sc_codec *codec, sc_entity *eye) {
    sc_eye_of_ender_state *state = sc_as_eye_of_ender(eye);
    sc_field_stack(codec, "Item", &state->stack);
    state->stack = state->stack.count ? sc_stack_with_count(state->stack, 1)
                                      : sc_stack_of(SC_ITEM_ENDER_EYE, 1);
    if (codec->is_snapshot) {
        sc_field_numbers(codec, "simctl:target", SC_NBT_DOUBLE, state->target.at, 3);
        sc_field_flag(codec, "simctl:has_target", &state->has_target);
        sc_field_int(codec, "simctl:life", SC_NBT_INT, &state->life);
        sc_field_flag(codec, "simctl:survives", &state->survives);
    }
}

const sc_entity_rules sc_eye_of_ender_entity_rules = {
    .state_bytes = sizeof(sc_eye_of_ender_state), .start = start, .fields = fields, .tick = tick};
