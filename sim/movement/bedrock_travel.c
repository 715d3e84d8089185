// Bedrock's forces on land and on wings, in doubles.
#include "sim/movement/editions.h"

enum { JUMP_DELAY_TICKS = 10, QUARTER_TURN = SC_SINE_STEPS / 4 };

#define AIR_DRAG 0.91
#define CLIMB_SPEED 0.2

// An entry of a sine table that is held in doubles. The series is quicker than missing the cache.
static double table_sine(double steps) {
    static const double terms[] = {
        1.0 / (20 * 21), 1.0 / (18 * 19), 1.0 / (16 * 17), 1.0 / (14 * 15), 1.0 / (12 * 13),
        1.0 / (10 * 11), 1.0 / (8 * 9),   1.0 / (6 * 7),   1.0 / (4 * 5),   1.0 / (2 * 3)};
    int index = (int)(sc_to_long(steps) & (SC_SINE_STEPS - 1)), half = index % (2 * QUARTER_TURN);
    double angle = MIN(half, 2 * QUARTER_TURN - half) * (2 * M_PI / SC_SINE_STEPS), sum = 1;
    for (size_t i = 0; i < G_N_ELEMENTS(terms); i++)
        sum = 1 - sum * (angle * angle * terms[i]);
    return index == half ? angle * sum : -angle * sum;
}

double sc_bedrock_sin(double radians) {
    return table_sine(radians * 10430.378);
}

static double bedrock_cos(double radians) {
    return table_sine(radians * 10430.378 + QUARTER_TURN);
}

double sc_bedrock_speed(const sc_mover *mover) {
    double speed = mover->movement_speed * (1 + 0.2 * mover->speed) * (1 - 0.15 * mover->slowness);
    return MAX(speed, 0) * (mover->is_sprinting ? 1.3 : 1);
}

void sc_bedrock_accelerate(sc_stride *stride, double speed) {
    const sc_mover *mover = stride->mover;
    double square = mover->forward * mover->forward + mover->left * mover->left;
    if (square < 1e-4)
        return;
    double scale = square > 1 ? speed / sqrt(square) : speed, yaw = mover->yaw * M_PI / 180,
           left = mover->left * scale, forward = mover->forward * scale, sine = sc_bedrock_sin(yaw),
           cosine = bedrock_cos(yaw);
    stride->velocity.x += left * cosine - forward * sine;
    stride->velocity.z += forward * cosine + left * sine;
}

static void glide(sc_stride *stride) {
    const sc_mover *mover = stride->mover;
    double behind = -mover->yaw * (M_PI / 180) - M_PI, pitch = mover->pitch * (M_PI / 180),
           level = bedrock_cos(pitch);
    sc_vec look = sc_vec_of(sc_bedrock_sin(behind) * -level, -sc_bedrock_sin(pitch),
                            bedrock_cos(behind) * -level);
    sc_vec velocity = sc_glide(
        stride->velocity, (sc_wings){look, level, level * level, pitch < 0 ? look.y : 0, 0.08});
    if (mover->rocket_ticks > 0)
        velocity = sc_rocket_boost(velocity, look);
    stride->velocity = sc_vec_multiply(velocity, 0.99, 0.98, 0.99);
    sc_bedrock_move(stride, false);
}

static bool jump(sc_stride *stride) {
    sc_mover *mover = stride->mover;
    if (!(mover->flags & SC_START_JUMPING) || !mover->is_on_ground || mover->jump_delay > 0)
        return false;
    mover->jump_delay = JUMP_DELAY_TICKS;
    stride->velocity.y = MAX(0.42 + mover->jump_boost * 0.1, stride->velocity.y);
    if (mover->is_sprinting) {
        stride->velocity.x -= sc_bedrock_sin(mover->yaw * 0.017453292) * 0.2;
        stride->velocity.z += bedrock_cos(mover->yaw * 0.017453292) * 0.2;
    }
    return true;
}

static void climb(sc_stride *stride) {
    sc_mover *mover = stride->mover;
    double slowest = mover->is_sneaking ? 0 : -CLIMB_SPEED;
    stride->velocity.y = sc_bedrock_ascends(mover) || sc_hit_a_wall(mover)
                             ? CLIMB_SPEED
                             : MAX(stride->velocity.y, slowest);
    mover->fall_distance = 0;
}

// Blocks whose Bedrock rules are not modelled.
static bool is_unmodelled(sc_state state) {
    sc_block block = sc_state_block[state];
    return block == SC_BLOCK_BAMBOO || block == SC_BLOCK_HONEY_BLOCK ||
           block == SC_BLOCK_POWDER_SNOW || block == SC_BLOCK_SCAFFOLDING ||
           block == SC_BLOCK_BUBBLE_COLUMN || block == SC_BLOCK_SWEET_BERRY_BUSH;
}

// Whether the box is in a web. Being in or on an unmodelled block makes the tick unreliable.
static bool look_around(sc_stride *stride) {
    sc_box box = sc_box_inflate(sc_stride_box(stride), -SC_EPSILON);
    sc_block_box around = sc_blocks_in(sc_box_sweep(box, sc_vec_of(0, -0.01, 0)));
    bool is_in_web = false;
    SC_EACH_POS (pos, around) {
        sc_state state = sc_stride_block(stride, pos);
        if (state == SC_AIR)
            continue;
        is_in_web |= sc_state_is(state, SC_BLOCK_COBWEB) && pos.y + 1 > box.min[SC_Y];
        stride->is_unreliable |= is_unmodelled(state);
    }
    return is_in_web;
}

static void keep_from_edges(sc_stride *stride) {
    const sc_mover *mover = stride->mover;
    if (!mover->is_sneaking || !mover->is_on_ground || stride->velocity.y > 0 ||
        !sc_can_stride(stride, stride->velocity))
        return;
    sc_box lowered = sc_box_move(sc_box_grow(sc_stride_box(stride), -0.025, 0, -0.025),
                                 sc_vec_of(0, -0.6 * 1.01, 0));
    stride->velocity = sc_keep_footing(stride, lowered, stride->velocity);
}

static sc_state find_ground(sc_stride *stride) {
    const sc_mover *mover = stride->mover;
    sc_find_support(stride, 1e-3, stride->moved);
    return sc_stride_block(
        stride, mover->has_support ? (sc_pos){mover->support_x, mover->support_y, mover->support_z}
                                   : sc_stride_pos(stride, -0.2));
}

static double rebound(sc_state ground, double rise) {
    if (sc_state_is(ground, SC_BLOCK_SLIME_BLOCK))
        return rise > -1e-4 ? 0 : -rise;
    return sc_family_of(ground) == SC_FAMILY_BED ? MIN(1, -0.66 * rise) : 0;
}

static void move_on_land(sc_stride *stride, bool is_jump) {
    const sc_mover *mover = stride->mover;
    sc_vec *velocity = &stride->velocity;
    bool was_on_ground = mover->is_on_ground;
    double rise = velocity->y;
    sc_bedrock_move(stride, is_jump);
    sc_state ground = find_ground(stride);
    bool is_light_footed = sc_holds_key(mover, SC_KEY_SNEAK);
    if (mover->is_on_ground && velocity->y == 0 && !is_light_footed && !mover->is_sneaking &&
        sc_state_is(ground, SC_BLOCK_SLIME_BLOCK))
        *velocity = sc_vec_multiply(*velocity, 0.4, 1, 0.4);
    if (mover->hit_y)
        velocity->y = was_on_ground || rise >= 0 || is_light_footed ? 0 : rebound(ground, rise);
    *velocity =
        sc_vec_of(mover->hit_x ? 0 : velocity->x, velocity->y, mover->hit_z ? 0 : velocity->z);
}

// Returns the drag.
static double push_off(sc_stride *stride) {
    const sc_mover *mover = stride->mover;
    if (!mover->is_on_ground) {
        sc_bedrock_accelerate(stride, mover->is_sprinting ? 0.026 : 0.02);
        return AIR_DRAG;
    }
    sc_state ground = sc_stride_block(stride, sc_stride_pos(stride, -0.5));
    // The decimal that the float stands for.
    double drag = AIR_DRAG * (floor(sc_feel_of(stride, ground).friction * 1e6 + 0.5) / 1e6),
           speed = sc_bedrock_speed(mover) * (sc_state_is(ground, SC_BLOCK_SOUL_SAND) ? 0.543 : 1);
    sc_bedrock_accelerate(stride, speed * (0.16277136 / (drag * drag * drag)));
    return drag;
}

static void walk(sc_stride *stride, bool is_in_web) {
    const sc_mover *mover = stride->mover;
    sc_vec *velocity = &stride->velocity;
    double drag = push_off(stride);
    bool is_jump = jump(stride) && !mover->has_knockback;
    if (sc_feel_of(stride, sc_stride_block(stride, sc_pos_at(stride->pos))).is_climbable)
        climb(stride);
    if (is_in_web)
        *velocity = mover->weaving > 0 ? sc_vec_multiply(*velocity, 0.5, 0.25, 0.5)
                                       : sc_vec_multiply(*velocity, 0.25, 0.05, 0.25);
    keep_from_edges(stride);
    move_on_land(stride, is_jump);
    if (is_in_web)
        *velocity = (sc_vec){0};
    double gravity = mover->slow_falling > 0 && velocity->y <= 0 ? 0.01 : 0.08;
    *velocity = sc_vec_of(velocity->x * drag,
                          mover->levitation > 0 ? sc_levitate(velocity->y, mover->levitation)
                                                : (velocity->y - gravity) * 0.98,
                          velocity->z * drag);
}

// The grace changes only as a tick ends, so all of the tick sees one box.
static void take_pose(sc_stride *stride) {
    sc_mover *mover = stride->mover;
    mover->swim_grace_ticks =
        CLAMP(mover->swim_grace_ticks, 0, MAX(stride->options->swim_grace_ticks, 0));
    mover->is_gliding &= mover->has_elytra && !mover->is_on_ground;
    mover->pose = mover->is_swimming && mover->swim_grace_ticks > 0 ? SC_SWIMMING
                  : mover->is_gliding                               ? SC_GLIDING
                  : mover->is_sneaking                              ? SC_CROUCHING
                                                                    : SC_STANDING;
}

void sc_bedrock_travel(sc_stride *stride) {
    sc_mover *mover = stride->mover;
    if (sc_vec_square(stride->velocity) < 1e-12)
        stride->velocity = (sc_vec){0};
    take_pose(stride);
    bool is_in_web = look_around(stride);
    if (!sc_bedrock_swim(stride)) {
        if (mover->is_gliding)
            glide(stride);
        else
            walk(stride, is_in_web);
    }
    mover->swim_grace_ticks = mover->is_in_water ? MAX(stride->options->swim_grace_ticks, 0)
                                                 : MAX(mover->swim_grace_ticks - 1, 0);
}
