// One tick of Bedrock's acceleration, jumping, gravity and drag, on land and with elytra. The
// arithmetic is in doubles.
//
// Unverified: Bedrock's captures cover walking, sprinting, jumping, slabs and ice. All else here,
// such as sneaking, ladders, cobwebs, effects and elytra, rests on this project's tests alone.
#include "sim/movement/editions.h"

enum { JUMP_DELAY_TICKS = 10, QUARTER_TURN = SC_SINE_STEPS / 4 };

#define AIR_DRAG 0.91
#define CLIMB_SPEED 0.2

// Returns what a sine table of doubles would hold at that step. Summing the Taylor series is
// quicker than the cache miss of looking it up.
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

// The constant is the table's steps per radian, with fewer digits than Java's has.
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

void sc_bedrock_accelerate(sc_move_tick *tick, double speed) {
    const sc_mover *mover = tick->mover;
    double square = mover->forward * mover->forward + mover->left * mover->left;
    if (square < 1e-4)
        return;
    double scale = square > 1 ? speed / sqrt(square) : speed, yaw = mover->yaw * M_PI / 180,
           left = mover->left * scale, forward = mover->forward * scale, sine = sc_bedrock_sin(yaw),
           cosine = bedrock_cos(yaw);
    tick->velocity.x += left * cosine - forward * sine;
    tick->velocity.z += forward * cosine + left * sine;
}

static void glide(sc_move_tick *tick) {
    const sc_mover *mover = tick->mover;
    double behind = -mover->yaw * (M_PI / 180) - M_PI, pitch = mover->pitch * (M_PI / 180),
           cosine_of_pitch = bedrock_cos(pitch);
    sc_vec look = sc_vec_of(sc_bedrock_sin(behind) * -cosine_of_pitch, -sc_bedrock_sin(pitch),
                            bedrock_cos(behind) * -cosine_of_pitch);
    sc_vec velocity = sc_elytra_glide(
        tick->velocity, (sc_elytra_flight){look, cosine_of_pitch, cosine_of_pitch * cosine_of_pitch,
                                           pitch < 0 ? look.y : 0, SC_BEDROCK_GRAVITY});
    if (mover->rocket_ticks > 0)
        velocity = sc_rocket_boost(velocity, look);
    tick->velocity = sc_vec_multiply(velocity, 0.99, 0.98, 0.99);
    sc_bedrock_move(tick, false);
}

static bool jump(sc_move_tick *tick) {
    sc_mover *mover = tick->mover;
    if (!(mover->flags & SC_START_JUMPING) || !mover->is_on_ground || mover->jump_delay > 0)
        return false;
    mover->jump_delay = JUMP_DELAY_TICKS;
    tick->velocity.y = MAX(0.42 + mover->jump_boost * 0.1, tick->velocity.y);
    if (mover->is_sprinting) {
        tick->velocity.x -= sc_bedrock_sin(mover->yaw * 0.017453292) * 0.2;
        tick->velocity.z += bedrock_cos(mover->yaw * 0.017453292) * 0.2;
    }
    return true;
}

static void climb(sc_move_tick *tick) {
    sc_mover *mover = tick->mover;
    double slowest = mover->is_sneaking ? 0 : -CLIMB_SPEED;
    tick->velocity.y = sc_bedrock_ascends(mover) || sc_has_horizontal_collision(mover)
                           ? CLIMB_SPEED
                           : MAX(tick->velocity.y, slowest);
    mover->fall_distance = 0;
}

// simctl does not model Bedrock's rules for these blocks.
static bool is_unmodelled(sc_state state) {
    sc_block block = sc_state_block[state];
    return block == SC_BLOCK_BAMBOO || block == SC_BLOCK_HONEY_BLOCK ||
           block == SC_BLOCK_POWDER_SNOW || block == SC_BLOCK_SCAFFOLDING ||
           block == SC_BLOCK_BUBBLE_COLUMN || block == SC_BLOCK_SWEET_BERRY_BUSH;
}

// Returns whether the player is in a cobweb. If it is in or on a block that is not modelled, the
// tick becomes unreliable.
static bool check_blocks_inside(sc_move_tick *tick) {
    sc_box box = sc_box_inflate(sc_move_tick_box(tick), -SC_EPSILON);
    sc_block_box around = sc_blocks_in(sc_box_sweep(box, sc_vec_of(0, -0.01, 0)));
    bool is_in_web = false;
    SC_EACH_POS (pos, around) {
        sc_state state = sc_move_block_at(tick, pos);
        if (state == SC_AIR)
            continue;
        is_in_web |= sc_state_is(state, SC_BLOCK_COBWEB) && pos.y + 1 > box.min[SC_Y];
        tick->is_unreliable |= is_unmodelled(state);
    }
    return is_in_web;
}

static void keep_from_edges(sc_move_tick *tick) {
    const sc_mover *mover = tick->mover;
    if (!mover->is_sneaking || !mover->is_on_ground || tick->velocity.y > 0 ||
        !sc_check_move_length(tick, tick->velocity))
        return;
    sc_box lowered = sc_box_move(sc_box_grow(sc_move_tick_box(tick), -0.025, 0, -0.025),
                                 sc_vec_of(0, -0.6 * 1.01, 0));
    tick->velocity = sc_back_off_from_edge(tick, lowered, tick->velocity);
}

static void move_on_land(sc_move_tick *tick, bool is_jump) {
    const sc_mover *mover = tick->mover;
    sc_vec *velocity = &tick->velocity;
    bool was_on_ground = mover->is_on_ground;
    double rise = velocity->y;
    sc_bedrock_move(tick, is_jump);
    if (mover->hit_y)
        velocity->y = was_on_ground ? 0 : sc_bedrock_bounce(tick, -rise);
    *velocity =
        sc_vec_of(mover->hit_x ? 0 : velocity->x, velocity->y, mover->hit_z ? 0 : velocity->z);
}

// Applies the input impulse, and returns the horizontal drag.
static double accelerate_on_land(sc_move_tick *tick) {
    const sc_mover *mover = tick->mover;
    if (!mover->is_on_ground) {
        sc_bedrock_accelerate(tick, mover->is_sprinting ? 0.026 : 0.02);
        return AIR_DRAG;
    }
    sc_state ground = sc_move_block_at(tick, sc_pos_above_feet(tick, -0.5));
    // The friction is a float. Rounding it to six places gives the decimal that it stands for.
    double drag = AIR_DRAG * (floor(sc_block_feel_of(tick, ground).friction * 1e6 + 0.5) / 1e6),
           speed = sc_bedrock_speed(mover) * (sc_state_is(ground, SC_BLOCK_SOUL_SAND) ? 0.543 : 1);
    // The constant is the cube of the drag on ordinary ground, so slippery ground gives less grip.
    sc_bedrock_accelerate(tick, speed * (0.16277136 / (drag * drag * drag)));
    return drag;
}

static void walk(sc_move_tick *tick, bool is_in_web) {
    const sc_mover *mover = tick->mover;
    sc_vec *velocity = &tick->velocity;
    double drag = accelerate_on_land(tick);
    bool is_jump = jump(tick) && !mover->has_knockback;
    if (sc_block_feel_of(tick, sc_move_block_at(tick, sc_pos_at(tick->pos))).is_climbable)
        climb(tick);
    if (is_in_web)
        *velocity = mover->weaving > 0 ? sc_vec_multiply(*velocity, 0.5, 0.25, 0.5)
                                       : sc_vec_multiply(*velocity, 0.25, 0.05, 0.25);
    keep_from_edges(tick);
    move_on_land(tick, is_jump);
    if (is_in_web)
        *velocity = (sc_vec){0};
    // Slow falling acts only on a player who is already falling, so not on a jump or a bounce.
    double gravity = mover->slow_falling > 0 && velocity->y < 0 ? 0.01 : SC_BEDROCK_GRAVITY;
    *velocity = sc_vec_of(velocity->x * drag,
                          mover->levitation > 0 ? sc_levitate(velocity->y, mover->levitation)
                                                : (velocity->y - gravity) * 0.98,
                          velocity->z * drag);
    sc_bedrock_stand_on_ground(tick);
}

// A client may claim to swim at any time, so the swimming pose also needs recent contact with
// water: some `swim_grace_ticks` must be left. Those count down only at the end of a tick, so the
// whole tick uses one box.
static void update_pose(sc_move_tick *tick) {
    sc_mover *mover = tick->mover;
    mover->swim_grace_ticks =
        CLAMP(mover->swim_grace_ticks, 0, MAX(tick->options->swim_grace_ticks, 0));
    mover->is_gliding &= mover->has_elytra && !mover->is_on_ground;
    if (mover->is_swimming && mover->swim_grace_ticks > 0)
        mover->pose = SC_SWIMMING;
    else if (mover->is_gliding)
        mover->pose = SC_GLIDING;
    else if (mover->is_sneaking)
        mover->pose = SC_CROUCHING;
    else
        mover->pose = SC_STANDING;
}

void sc_bedrock_travel(sc_move_tick *tick) {
    sc_mover *mover = tick->mover;
    if (sc_vec_length_squared(tick->velocity) < 1e-12)
        tick->velocity = (sc_vec){0};
    update_pose(tick);
    bool is_in_web = check_blocks_inside(tick);
    if (!sc_bedrock_travel_in_liquid(tick)) {
        if (mover->is_gliding)
            glide(tick);
        else
            walk(tick, is_in_web);
    }
    mover->swim_grace_ticks = mover->is_in_water ? MAX(tick->options->swim_grace_ticks, 0)
                                                 : MAX(mover->swim_grace_ticks - 1, 0);
}
