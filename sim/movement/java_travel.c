// Java's LivingEntity.travel for a player: jumping, and one tick of acceleration, gravity and drag
// on land, in a fluid or with elytra.
//
// The game mixes floats and doubles, and the result must match to the bit. A constant has the
// suffix F exactly where the game's is a float, so never add or drop one.
//
// Unverified: the captures cover walking, sprinting, sneaking, jumping, ice, still water and
// elytra. Turning, ladders, lava and effects rest on a comparison with another implementation, and
// swimming and powder snow on this project's tests alone.
#include "sim/movement/editions.h"

enum { JUMP_DELAY_TICKS = 10, FROZEN_TICKS = 140 };

// In a fluid no deeper than this, a player on the ground makes an ordinary jump and does not swim
// up.
#define FLUID_JUMP_THRESHOLD 0.4

double sc_java_gravity(const sc_move_tick *tick) {
    return tick->mover->slow_falling > 0 && tick->velocity.y <= 0 ? 0.01 : 0.08;
}

bool sc_java_is_climbing(const sc_move_tick *tick) {
    sc_pos pos = sc_pos_at(tick->pos);
    sc_state state = sc_move_block_at(tick, pos);
    if (sc_block_feel_of(tick, state).is_climbable)
        return !tick->mover->is_gliding || sc_state_is(state, SC_BLOCK_LADDER) ||
               sc_state_is(state, SC_BLOCK_SCAFFOLDING);
    // An open trapdoor continues a ladder under it that faces the same way.
    if (sc_family_of(state) != SC_FAMILY_TRAPDOOR || !sc_state_test(state, SC_PROPERTY_OPEN))
        return false;
    sc_state below = sc_move_block_at(tick, sc_below(pos));
    return sc_state_is(below, SC_BLOCK_LADDER) && sc_facing(below) == sc_facing(state);
}

// Returns the movement speed attribute, with its modifiers for freezing, effects and sprinting.
static float walking_speed(const sc_move_tick *tick) {
    const sc_mover *mover = tick->mover;
    double speed = mover->movement_speed;
    if (mover->frozen_ticks > 0 && !sc_state_has(sc_java_block_below(tick, 0.2F), SC_IS_AIR))
        speed += -0.05F * ((float)MIN(mover->frozen_ticks, FROZEN_TICKS) / FROZEN_TICKS);
    speed *= 1 + (double)0.2F * mover->speed;
    speed *= 1 - (double)0.15F * mover->slowness;
    speed *= mover->is_sprinting ? 1 + (double)0.3F : 1;
    return (float)sc_clamp(speed, 0, 1024);
}

static sc_vec look_of(const sc_mover *mover) {
    float pitch = mover->pitch * SC_RADIANS_PER_DEGREE, yaw = -mover->yaw * SC_RADIANS_PER_DEGREE;
    return sc_vec_of(sc_sin(yaw) * sc_cos(pitch), -sc_sin(pitch), sc_cos(yaw) * sc_cos(pitch));
}

// Adds the input impulse to the velocity, turned by the yaw (the game's moveRelative).
static void accelerate(sc_move_tick *tick, float speed) {
    const sc_mover *mover = tick->mover;
    sc_vec impulse = sc_vec_of(mover->left, 0, mover->forward);
    double square = sc_vec_length_squared(impulse);
    if (square < 1e-7)
        return;
    impulse = sc_vec_scale(square > 1 ? sc_vec_normalise(impulse) : impulse, speed);
    float yaw = mover->yaw * SC_RADIANS_PER_DEGREE, sine = sc_sin(yaw), cosine = sc_cos(yaw);
    tick->velocity.x += impulse.x * cosine - impulse.z * sine;
    tick->velocity.z += impulse.z * cosine + impulse.x * sine;
}

static void jump_from_ground(sc_move_tick *tick) {
    sc_mover *mover = tick->mover;
    bool is_on_honey =
        sc_state_is(sc_move_block_at(tick, sc_pos_at(tick->pos)), SC_BLOCK_HONEY_BLOCK) ||
        sc_state_is(sc_java_block_below(tick, 0.500001F), SC_BLOCK_HONEY_BLOCK);
    float power = 0.42F * (is_on_honey ? 0.5F : 1) + 0.1F * (float)mover->jump_boost;
    mover->jump_delay = JUMP_DELAY_TICKS;
    if (power <= 1e-5F)
        return;
    tick->velocity.y = sc_max(power, tick->velocity.y);
    if (mover->is_sprinting) {
        float yaw = mover->yaw * SC_RADIANS_PER_DEGREE;
        tick->velocity.x += -sc_sin(yaw) * 0.2;
        tick->velocity.z += sc_cos(yaw) * 0.2;
    }
}

static void jump(sc_move_tick *tick) {
    sc_mover *mover = tick->mover;
    double depth = mover->is_in_lava ? tick->lava_depth : tick->water_depth;
    if (!sc_holds_key(mover, SC_KEY_JUMP))
        mover->jump_delay = 0;
    else if (depth > (mover->is_on_ground ? FLUID_JUMP_THRESHOLD : 0))
        tick->velocity.y += 0.04F;
    else if (mover->is_on_ground && mover->jump_delay <= 0)
        jump_from_ground(tick);
}

static void limit_climbing_speed(sc_move_tick *tick) {
    sc_vec velocity = tick->velocity;
    bool clings = sc_holds_key(tick->mover, SC_KEY_SNEAK) &&
                  !sc_state_is(sc_move_block_at(tick, sc_pos_at(tick->pos)), SC_BLOCK_SCAFFOLDING);
    tick->mover->fall_distance = 0;
    tick->velocity =
        sc_vec_of(sc_clamp(velocity.x, -0.15F, 0.15F), sc_max(velocity.y, clings ? 0 : -0.15F),
                  sc_clamp(velocity.z, -0.15F, 0.15F));
}

static void travel_in_air(sc_move_tick *tick) {
    const sc_mover *mover = tick->mover;
    float friction = 1, speed = mover->is_sprinting ? 0.025999999F : 0.02F;
    if (mover->is_on_ground) {
        friction = sc_block_feel_of(tick, sc_java_block_below(tick, 0.500001F)).friction;
        // The constant is the cube of ordinary friction, 0.6, so slippery ground gives less grip.
        speed = walking_speed(tick) * (0.21600002F / (friction * friction * friction));
    }
    accelerate(tick, speed);
    if (sc_java_is_climbing(tick))
        limit_climbing_speed(tick);
    sc_java_move(tick);
    double gravity = sc_java_gravity(tick), rise = tick->velocity.y;
    if ((sc_has_horizontal_collision(mover) || sc_holds_key(mover, SC_KEY_JUMP)) &&
        (sc_java_is_climbing(tick) || (tick->was_in_powder_snow && mover->has_leather_boots)))
        rise = 0.2;
    tick->velocity.y =
        mover->levitation > 0 ? sc_levitate(rise, mover->levitation) : rise - gravity;
    tick->velocity = sc_vec_multiply(tick->velocity, friction * 0.91F, 0.98F, friction * 0.91F);
}

// Gravity is a sixteenth as strong in a fluid, and a sprinting player feels none.
static void apply_fluid_gravity(sc_move_tick *tick, double gravity, bool was_falling) {
    double rise = tick->velocity.y;
    if (tick->mover->is_sprinting)
        return;
    bool would_stall =
        was_falling && fabs(rise - 0.005) >= 0.003 && fabs(rise - gravity / 16) < 0.003;
    tick->velocity.y = would_stall ? -0.003 : rise - gravity / 16;
}

static void move_in_water(sc_move_tick *tick) {
    const sc_mover *mover = tick->mover;
    float drag = mover->is_sprinting ? 0.9F : 0.8F, speed = 0.02F,
          efficiency =
              MIN(0.33333334F * (float)mover->depth_strider, 1) * (mover->is_on_ground ? 1 : 0.5F);
    // Depth Strider moves the drag and the speed toward those on land.
    if (efficiency > 0) {
        drag += (0.54600006F - drag) * efficiency;
        speed += (walking_speed(tick) - speed) * efficiency;
    }
    if (mover->dolphin_ticks > 0)
        drag = 0.96F;
    accelerate(tick, speed);
    sc_java_move(tick);
    if (sc_has_horizontal_collision(mover) && sc_java_is_climbing(tick))
        tick->velocity.y = 0.2;
    tick->velocity = sc_vec_multiply(tick->velocity, drag, 0.8F, drag);
}

static bool is_dry(const sc_move_tick *tick, sc_box box) {
    for (int32_t x = sc_floor(box.min[SC_X]); x < box.max[SC_X]; x++)
        for (int32_t y = sc_floor(box.min[SC_Y]); y < box.max[SC_Y]; y++)
            for (int32_t z = sc_floor(box.min[SC_Z]); z < box.max[SC_Z]; z++)
                if (sc_state_has(sc_move_block_at(tick, (sc_pos){x, y, z}), SC_HAS_FLUID))
                    return false;
    return true;
}

// A player who swims against a bank is lifted if there is dry room 0.6 blocks higher.
static void jump_out_of_fluid(sc_move_tick *tick, double old_y) {
    sc_vec ahead = tick->velocity;
    if (!sc_check_move_length(tick, ahead))
        return;
    ahead.y = ahead.y + 0.6F - tick->pos.y + old_y;
    sc_box box = sc_box_move(sc_move_tick_box(tick), ahead);
    if (sc_has_no_collision(tick, box) && is_dry(tick, box))
        tick->velocity.y = 0.3F;
}

static void travel_in_fluid(sc_move_tick *tick) {
    double gravity = sc_java_gravity(tick), old_y = tick->pos.y;
    bool was_falling = tick->velocity.y <= 0;
    if (tick->mover->is_in_water) {
        move_in_water(tick);
        apply_fluid_gravity(tick, gravity, was_falling);
    } else {
        accelerate(tick, 0.02F);
        sc_java_move(tick);
        bool is_shallow = tick->lava_depth <= FLUID_JUMP_THRESHOLD;
        tick->velocity = sc_vec_multiply(tick->velocity, 0.5, is_shallow ? 0.8F : 0.5, 0.5);
        if (is_shallow)
            apply_fluid_gravity(tick, gravity, was_falling);
        tick->velocity.y -= gravity / 4;
    }
    if (sc_has_horizontal_collision(tick->mover))
        jump_out_of_fluid(tick, old_y);
}

// A swimmer's vertical speed follows its view, but looking up does not lift it out of the water.
static void steer_swim(sc_move_tick *tick) {
    double look = look_of(tick->mover).y;
    sc_pos above = sc_pos_at(sc_vec_of(tick->pos.x, tick->pos.y + 1 - 0.1, tick->pos.z));
    if (look <= 0 || sc_holds_key(tick->mover, SC_KEY_JUMP) ||
        sc_state_has(sc_move_block_at(tick, above), SC_HAS_FLUID))
        tick->velocity.y += (look - tick->velocity.y) * (look < -0.2 ? 0.085 : 0.06);
}

// Returns Math.cos of up to a quarter turn, correctly rounded. libm's could differ between
// machines, so the Taylor series is summed in fixed point, with 78 fraction bits.
static double rounded_cos(float radians) {
    const __int128 one = (__int128)1 << 78;
    int exponent;
    int64_t digits = (int64_t)(frexpf(MIN(fabsf(radians), 1.6F), &exponent) * 0x1p24F);
    __int128 sum = one;
    for (int n = 28; n > 0 && exponent > -30; n -= 2)
        sum = one - (sum * (digits * digits) >> (48 - 2 * exponent)) / (n * (n - 1));
    return (double)sum * 0x1p-78;
}

sc_vec sc_java_glide(sc_vec velocity, sc_vec look, float pitch, double gravity) {
    float angle = pitch * SC_RADIANS_PER_DEGREE;
    double cosine = rounded_cos(angle);
    sc_elytra_flight flight = {look, sqrt(sc_vec_horizontal_squared(look)), cosine * cosine,
                               angle < 0 ? -sc_sin(angle) : 0, gravity};
    return sc_vec_multiply(sc_elytra_glide(velocity, flight), 0.99F, 0.98F, 0.99F);
}

static void travel_fall_flying(sc_move_tick *tick) {
    tick->velocity = sc_java_glide(tick->velocity, look_of(tick->mover), tick->mover->pitch,
                                   sc_java_gravity(tick));
    sc_java_move(tick);
}

// The game stops a player that is slower than 0.003 blocks a tick, taking x and z together.
static void drop_tiny_velocity(sc_vec *velocity) {
    if (sc_vec_horizontal_squared(*velocity) < 9e-6)
        velocity->x = velocity->z = 0;
    if (fabs(velocity->y) < 0.003)
        velocity->y = 0;
}

void sc_java_travel(sc_move_tick *tick) {
    sc_mover *mover = tick->mover;
    if (mover->is_in_water && sc_holds_key(mover, SC_KEY_SNEAK))
        tick->velocity.y -= 0.04F;
    drop_tiny_velocity(&tick->velocity);
    jump(tick);
    if (mover->is_gliding && tick->velocity.y > -0.5)
        mover->fall_distance = MIN(mover->fall_distance, 1);
    if (mover->slow_falling > 0 || mover->levitation > 0)
        mover->fall_distance = 0;
    if (mover->is_swimming)
        steer_swim(tick);
    if (mover->is_in_water || mover->is_in_lava) {
        travel_in_fluid(tick);
    } else if (mover->is_gliding && !sc_java_is_climbing(tick)) {
        travel_fall_flying(tick);
    } else {
        travel_in_air(tick);
        mover->is_gliding = false;
    }
    // A firework rocket is an entity that ticks after the player, so its boost comes last.
    if (mover->is_gliding && mover->rocket_ticks > 0)
        tick->velocity = sc_rocket_boost(tick->velocity, look_of(mover));
}
