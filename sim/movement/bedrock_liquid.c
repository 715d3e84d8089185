// Bedrock's water and lava: who is in them, their flow, and a tick of swimming.
#include "sim/movement/editions.h"

#define LIQUID_SPEED 0.02
#define LEAST_FLOW 1e-4

sc_fluid sc_bedrock_fluid(const sc_stride *stride, sc_pos pos) {
    const sc_move_world *world = stride->world;
    sc_state layer = world->liquid ? world->liquid(world->context, pos.x, pos.y, pos.z) : SC_AIR;
    bool is_wet = layer < SC_STATE_COUNT && sc_state_fluid[layer].kind;
    return sc_state_fluid[is_wet ? layer : sc_stride_block(stride, pos)];
}

static int shortfall(sc_fluid fluid) {
    return fluid.falling ? 0 : 8 - fluid.amount;
}

static bool is_solid(const sc_stride *stride, sc_pos pos) {
    return sc_state_collision[sc_stride_block(stride, pos)] != 0;
}

static bool dams(const sc_stride *stride, sc_pos pos, sc_direction side) {
    sc_state state = sc_stride_block(stride, pos);
    return sc_family_of(state) == SC_FAMILY_STAIRS && sc_face_sturdy(state, side);
}

// In levels, to the next block or to the one under it.
static int drop_toward(const sc_stride *stride, sc_pos pos, sc_fluid fluid, sc_direction side) {
    sc_pos next = sc_step(pos, side);
    sc_fluid other = sc_bedrock_fluid(stride, next);
    if (other.kind == fluid.kind) {
        int drop = shortfall(other) - shortfall(fluid);
        return drop && !dams(stride, pos, side) && !dams(stride, next, sc_opposite(side)) ? drop
                                                                                          : 0;
    }
    if (is_solid(stride, next))
        return 0;
    other = sc_bedrock_fluid(stride, sc_below(next));
    return other.kind == fluid.kind ? shortfall(other) + 8 - shortfall(fluid) : 0;
}

static sc_vec with_length(sc_vec flow, double length) {
    double own = sqrt(sc_vec_square(flow));
    return own > LEAST_FLOW ? sc_vec_scale(flow, length / own) : (sc_vec){0};
}

static sc_vec flow_at(const sc_stride *stride, sc_pos pos, sc_fluid fluid) {
    sc_vec flow = {0};
    bool runs_down_a_wall = false;
    SC_EACH_HORIZONTAL (side) {
        sc_pos next = sc_step(pos, side);
        flow.at[sc_axis_of(side)] += sc_sign_of(side) * drop_toward(stride, pos, fluid, side);
        runs_down_a_wall |=
            fluid.falling && (is_solid(stride, next) || is_solid(stride, sc_above(next)));
    }
    if (runs_down_a_wall)
        flow = sc_vec_add(with_length(flow, 1), sc_vec_of(0, -6, 0));
    return with_length(flow, 1);
}

// Only the core of the box counts. Of a swimmer's that is a plane.
static bool find_liquid(const sc_stride *stride, sc_fluid_kind kind, sc_vec *flow) {
    double side = kind == SC_WATER ? 0.001 : 0.1, end = kind == SC_WATER ? 0.401 : 0.4;
    sc_box box = sc_stride_box(stride), core = sc_box_grow(box, -side, -end, -side);
    if (core.min[SC_Y] > core.max[SC_Y])
        core.min[SC_Y] = core.max[SC_Y] = (box.min[SC_Y] + box.max[SC_Y]) * 0.5;
    sc_block_box blocks = sc_blocks_in(core);
    bool is_in = false;
    *flow = (sc_vec){0};
    for (int32_t x = blocks.low.x; x <= blocks.high.x; x++)
        for (int32_t y = blocks.low.y; y <= blocks.high.y; y++)
            for (int32_t z = blocks.low.z; z <= blocks.high.z; z++) {
                sc_fluid fluid = sc_bedrock_fluid(stride, (sc_pos){x, y, z});
                if (fluid.kind != kind)
                    continue;
                is_in = true;
                *flow = sc_vec_add(*flow, flow_at(stride, (sc_pos){x, y, z}, fluid));
            }
    return is_in;
}

static bool is_at_surface(const sc_stride *stride) {
    sc_pos back = sc_stride_pos(stride, 0.52);
    return sc_state_has(sc_stride_block(stride, back), SC_IS_AIR) &&
           !sc_bedrock_fluid(stride, back).kind &&
           !sc_bedrock_fluid(stride, sc_stride_pos(stride, 0.42)).kind;
}

static void steer(sc_stride *stride) {
    double look = -sc_bedrock_sin(stride->mover->pitch * M_PI / 180), *rise = &stride->velocity.y;
    if (look > 0 && !(stride->mover->flags & SC_WANT_DOWN_SLOW) && is_at_surface(stride))
        *rise = 0;
    else
        *rise += (look - *rise) * (look < -0.2 ? 0.085 : 0.06);
}

static void rise_or_dive(sc_stride *stride, bool is_water) {
    const sc_mover *mover = stride->mover;
    if (is_water && (mover->flags & (SC_WANT_DOWN | SC_WANT_DOWN_SLOW)))
        stride->velocity.y -= 0.04;
    if (sc_bedrock_ascends(mover)) {
        bool is_turning = mover->swim_amount > 0 && mover->swim_amount < 1;
        stride->velocity.y =
            is_turning || (is_water && !mover->is_in_water) ? 0 : stride->velocity.y + 0.04;
    } else if (is_water && mover->is_swimming) {
        steer(stride);
    }
}

static double or_default(double value, double fallback) {
    return value != 0 ? value : fallback;
}

// Returns the level drag.
static double stroke(sc_stride *stride) {
    const sc_mover *mover = stride->mover;
    double speed = or_default(mover->underwater_speed, LIQUID_SPEED),
           drag = mover->is_sprinting ? 0.9 : 0.8,
           boost = or_default(mover->swim_multiplier, mover->dolphin_ticks > 0 ? 2 : 1),
           ease = CLAMP(mover->depth_strider, 0, 3) * (mover->is_on_ground ? 1 : 0.5) / 3;
    if (mover->is_swimming && boost > 1) {
        sc_bedrock_accelerate(stride, speed * ((0.7 + ease * 0.3) * boost));
        return drag;
    }
    sc_bedrock_accelerate(stride, sc_lerp(ease, speed, sc_bedrock_speed(mover)));
    return sc_lerp(ease, drag, 0.54600006);
}

static void climb_out(sc_stride *stride, double old_y) {
    sc_vec ahead = stride->velocity;
    if (!sc_can_stride(stride, ahead))
        return;
    ahead.y = ahead.y + 0.6 + old_y - stride->pos.y;
    sc_box box = sc_box_inflate(sc_box_move(sc_stride_box(stride), ahead), -SC_EPSILON);
    sc_block_box blocks = sc_blocks_in(box);
    SC_EACH_POS (pos, blocks) {
        if (sc_bedrock_fluid(stride, pos).kind)
            return;
    }
    if (sc_is_vacant(stride, box))
        stride->velocity.y = 0.3;
}

static void travel(sc_stride *stride, bool is_water) {
    sc_mover *mover = stride->mover;
    sc_vec *velocity = &stride->velocity;
    double old_y = stride->pos.y, drag = 0.5;
    rise_or_dive(stride, is_water);
    if (is_water)
        drag = stroke(stride);
    else
        sc_bedrock_accelerate(stride, or_default(mover->lava_speed, LIQUID_SPEED));
    sc_bedrock_move(stride, false);
    *velocity = sc_vec_of(mover->hit_x ? 0 : velocity->x * drag,
                          mover->hit_y ? 0 : velocity->y * (is_water ? 0.8 : 0.5),
                          mover->hit_z ? 0 : velocity->z * drag);
    if (mover->levitation > 0)
        velocity->y = sc_levitate(velocity->y, mover->levitation);
    else if (!is_water || !mover->is_swimming)
        velocity->y -= is_water ? 0.005 : 0.02;
    if (sc_hit_a_wall(mover))
        climb_out(stride, old_y);
    mover->fall_distance = stride->landed_from = 0;
}

bool sc_bedrock_swim(sc_stride *stride) {
    sc_mover *mover = stride->mover;
    sc_vec flow;
    mover->is_in_water = find_liquid(stride, SC_WATER, &flow);
    mover->is_in_lava = !mover->is_in_water && find_liquid(stride, SC_LAVA, &flow);
    mover->has_eyes_in_water =
        mover->is_in_water &&
        sc_bedrock_fluid(stride, sc_stride_pos(stride, sc_mover_eye_height(mover, SC_BEDROCK)))
                .kind == SC_WATER;
    if (!mover->is_in_water && !mover->is_in_lava && mover->pose != SC_SWIMMING)
        return false;
    if (!mover->is_in_lava) {
        mover->is_gliding = false;
        mover->rocket_ticks = 0;
    }
    stride->velocity =
        sc_vec_add(stride->velocity, with_length(flow, mover->is_in_lava ? 0.0035 : 0.014));
    travel(stride, !mover->is_in_lava);
    return true;
}
