// Bedrock's water and lava: whether the player is in them, how they flow, and one tick of movement
// in them.
//
// Unverified: the evidence for this file is `authored rule`. Bedrock's captures have only sinking
// and rising in still water. Currents, lava, the swimming pose and Depth Strider rest on this
// project's tests alone.
#include "sim/movement/editions.h"

#define LIQUID_SPEED 0.02
#define MIN_FLOW 1e-4

sc_fluid sc_bedrock_fluid(const sc_move_tick *tick, sc_pos pos) {
    const sc_move_world *world = tick->world;
    sc_state layer = world->liquid ? world->liquid(world->context, pos.x, pos.y, pos.z) : SC_AIR;
    bool is_wet = layer < SC_STATE_COUNT && sc_state_fluid[layer].kind;
    return sc_state_fluid[is_wet ? layer : sc_move_block_at(tick, pos)];
}

static int levels_below_full(sc_fluid fluid) {
    return fluid.falling ? 0 : 8 - fluid.amount;
}

static bool is_solid(const sc_move_tick *tick, sc_pos pos) {
    return sc_state_collision[sc_move_block_at(tick, pos)] != 0;
}

static bool blocks_flow(const sc_move_tick *tick, sc_pos pos, sc_direction side) {
    sc_state state = sc_move_block_at(tick, pos);
    return sc_family_of(state) == SC_FAMILY_STAIRS && sc_face_sturdy(state, side);
}

// Returns how many levels lower the liquid is in the next block, or in the one under it.
static int drop_toward(const sc_move_tick *tick, sc_pos pos, sc_fluid fluid, sc_direction side) {
    sc_pos next = sc_step(pos, side);
    sc_fluid other = sc_bedrock_fluid(tick, next);
    if (other.kind == fluid.kind) {
        int drop = levels_below_full(other) - levels_below_full(fluid);
        return drop && !blocks_flow(tick, pos, side) && !blocks_flow(tick, next, sc_opposite(side))
                   ? drop
                   : 0;
    }
    if (is_solid(tick, next))
        return 0;
    other = sc_bedrock_fluid(tick, sc_below(next));
    return other.kind == fluid.kind ? levels_below_full(other) + 8 - levels_below_full(fluid) : 0;
}

static sc_vec with_length(sc_vec flow, double length) {
    double own = sqrt(sc_vec_length_squared(flow));
    return own > MIN_FLOW ? sc_vec_scale(flow, length / own) : (sc_vec){0};
}

static sc_vec flow_at(const sc_move_tick *tick, sc_pos pos, sc_fluid fluid) {
    sc_vec flow = {0};
    bool runs_down_a_wall = false;
    SC_EACH_HORIZONTAL (side) {
        sc_pos next = sc_step(pos, side);
        flow.at[sc_axis_of(side)] += sc_sign_of(side) * drop_toward(tick, pos, fluid, side);
        runs_down_a_wall |=
            fluid.falling && (is_solid(tick, next) || is_solid(tick, sc_above(next)));
    }
    if (runs_down_a_wall)
        flow = sc_vec_add(with_length(flow, 1), sc_vec_of(0, -6, 0));
    return with_length(flow, 1);
}

// Returns whether the player is in that liquid, and sums the flow there. Only the middle of the box
// counts, without about 0.4 blocks at the top and the bottom. For a swimmer's low box, that leaves
// a plane. A block of liquid counts as a whole, wherever its surface is.
//
// Unverified: the captures show that for source blocks, but have no shallower liquid.
static bool find_liquid(const sc_move_tick *tick, sc_fluid_kind kind, sc_vec *flow) {
    double side = kind == SC_WATER ? 0.001 : 0.1, end = kind == SC_WATER ? 0.401 : 0.4;
    sc_box box = sc_move_tick_box(tick), core = sc_box_grow(box, -side, -end, -side);
    if (core.min[SC_Y] > core.max[SC_Y])
        core.min[SC_Y] = core.max[SC_Y] = (box.min[SC_Y] + box.max[SC_Y]) * 0.5;
    sc_block_box blocks = sc_blocks_in(core);
    bool is_in = false;
    *flow = (sc_vec){0};
    for (int32_t x = blocks.low.x; x <= blocks.high.x; x++)
        for (int32_t y = blocks.low.y; y <= blocks.high.y; y++)
            for (int32_t z = blocks.low.z; z <= blocks.high.z; z++) {
                sc_fluid fluid = sc_bedrock_fluid(tick, (sc_pos){x, y, z});
                if (fluid.kind != kind)
                    continue;
                is_in = true;
                *flow = sc_vec_add(*flow, flow_at(tick, (sc_pos){x, y, z}, fluid));
            }
    return is_in;
}

// Unlike the body, the eyes must be under the surface, which is a ninth of a block lower for each
// level.
static bool has_eyes_in_water(const sc_move_tick *tick) {
    double height = sc_mover_eye_height(tick->mover, SC_BEDROCK);
    sc_pos pos = sc_pos_above_feet(tick, height);
    sc_fluid fluid = sc_bedrock_fluid(tick, pos);
    return fluid.kind == SC_WATER &&
           tick->pos.y + height < pos.y + 1 - levels_below_full(fluid) / 9.0;
}

static bool is_at_surface(const sc_move_tick *tick) {
    sc_pos upper = sc_pos_above_feet(tick, 0.52);
    return sc_state_has(sc_move_block_at(tick, upper), SC_IS_AIR) &&
           !sc_bedrock_fluid(tick, upper).kind &&
           !sc_bedrock_fluid(tick, sc_pos_above_feet(tick, 0.42)).kind;
}

// A swimmer's vertical speed follows its view, but looking up does not lift it out of the water.
static void steer_swim(sc_move_tick *tick) {
    double look = -sc_bedrock_sin(tick->mover->pitch * M_PI / 180), *rise = &tick->velocity.y;
    if (look > 0 && !(tick->mover->flags & SC_WANT_DOWN_SLOW) && is_at_surface(tick))
        *rise = 0;
    else
        *rise += (look - *rise) * (look < -0.2 ? 0.085 : 0.06);
}

static void rise_or_dive(sc_move_tick *tick, bool is_water) {
    const sc_mover *mover = tick->mover;
    if (is_water && (mover->flags & (SC_WANT_DOWN | SC_WANT_DOWN_SLOW)))
        tick->velocity.y -= 0.04;
    if (sc_bedrock_ascends(mover)) {
        bool is_changing_pose = mover->swim_amount > 0 && mover->swim_amount < 1;
        tick->velocity.y =
            is_changing_pose || (is_water && !mover->is_in_water) ? 0 : tick->velocity.y + 0.04;
    } else if (is_water && mover->is_swimming) {
        steer_swim(tick);
    }
}

static double or_default(double value, double fallback) {
    return value != 0 ? value : fallback;
}

// Applies the input impulse in water, and returns the horizontal drag. Depth Strider moves both
// toward their values on land, unless a boost such as a dolphin's applies.
static double accelerate_in_water(sc_move_tick *tick) {
    const sc_mover *mover = tick->mover;
    double speed = or_default(mover->underwater_speed, LIQUID_SPEED),
           drag = mover->is_sprinting ? 0.9 : 0.8,
           boost = or_default(mover->swim_multiplier, mover->dolphin_ticks > 0 ? 2 : 1),
           efficiency = CLAMP(mover->depth_strider, 0, 3) * (mover->is_on_ground ? 1 : 0.5) / 3;
    if (mover->is_swimming && boost > 1) {
        sc_bedrock_accelerate(tick, speed * ((0.7 + efficiency * 0.3) * boost));
        return drag;
    }
    sc_bedrock_accelerate(tick, sc_lerp(efficiency, speed, sc_bedrock_speed(mover)));
    return sc_lerp(efficiency, drag, 0.54600006);
}

// A player who swims against a bank is lifted if there is dry room 0.6 blocks higher.
static void jump_out_of_liquid(sc_move_tick *tick, double old_y) {
    sc_vec ahead = tick->velocity;
    if (!sc_check_move_length(tick, ahead))
        return;
    ahead.y = ahead.y + 0.6 + old_y - tick->pos.y;
    sc_box box = sc_box_inflate(sc_box_move(sc_move_tick_box(tick), ahead), -SC_EPSILON);
    sc_block_box blocks = sc_blocks_in(box);
    SC_EACH_POS (pos, blocks) {
        if (sc_bedrock_fluid(tick, pos).kind)
            return;
    }
    if (sc_has_no_collision(tick, box))
        tick->velocity.y = 0.3;
}

static void travel(sc_move_tick *tick, bool is_water) {
    sc_mover *mover = tick->mover;
    sc_vec *velocity = &tick->velocity;
    double old_y = tick->pos.y, drag = 0.5;
    rise_or_dive(tick, is_water);
    if (is_water)
        drag = accelerate_in_water(tick);
    else
        sc_bedrock_accelerate(tick, or_default(mover->lava_speed, LIQUID_SPEED));
    sc_bedrock_move(tick, false);
    double vertical_drag = is_water ? 0.8 : 0.5;
    *velocity = sc_vec_of(mover->hit_x ? 0 : velocity->x * drag,
                          mover->hit_y ? 0 : velocity->y * vertical_drag,
                          mover->hit_z ? 0 : velocity->z * drag);
    if (mover->levitation > 0)
        velocity->y = sc_levitate(velocity->y, mover->levitation);
    else if (!is_water || !mover->is_swimming)
        velocity->y -= is_water ? 0.005 : 0.02;
    if (sc_has_horizontal_collision(mover))
        jump_out_of_liquid(tick, old_y);
    mover->fall_distance = tick->landed_from = 0;
}

bool sc_bedrock_travel_in_liquid(sc_move_tick *tick) {
    sc_mover *mover = tick->mover;
    sc_vec flow;
    mover->is_in_water = find_liquid(tick, SC_WATER, &flow);
    mover->is_in_lava = !mover->is_in_water && find_liquid(tick, SC_LAVA, &flow);
    mover->has_eyes_in_water = mover->is_in_water && has_eyes_in_water(tick);
    if (!mover->is_in_water && !mover->is_in_lava && mover->pose != SC_SWIMMING)
        return false;
    if (!mover->is_in_lava) {
        mover->is_gliding = false;
        mover->rocket_ticks = 0;
    }
    tick->velocity =
        sc_vec_add(tick->velocity, with_length(flow, mover->is_in_lava ? 0.0035 : 0.014));
    travel(tick, !mover->is_in_lava);
    return true;
}
