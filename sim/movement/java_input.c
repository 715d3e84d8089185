// What the Java client makes of its keys and its surroundings: sprinting, sneaking, swimming,
// starting to glide, the input impulse and the pose.
//
// Unverified: the captures cover sprinting, sneaking, still water and elytra. The swimming state,
// currents and powder snow rest on this project's tests alone, and lava and effects on a comparison
// with another implementation.
#include "sim/movement/editions.h"
#include "sim/movement/fluid_push.h"
#include "sim/world/suffocation.h"

// Pressing forward twice within this time starts a sprint.
enum { DOUBLE_TAP_TICKS = 7 };

void sc_java_update_fluids(sc_move_tick *tick, bool with_lava) {
    sc_mover *mover = tick->mover;
    sc_fluid_contact contacts[SC_LAVA + 1];
    sc_find_fluid_contacts(&tick->view, sc_move_tick_box(tick), contacts);
    tick->water_depth = contacts[SC_WATER].depth;
    mover->is_in_water = tick->water_depth > 0;
    mover->has_eyes_in_water = false;
    if (mover->is_in_water) {
        double eyes = sc_mover_eye_height(mover, SC_JAVA);
        sc_pos pos = sc_pos_above_feet(tick, eyes);
        sc_fluid fluid = sc_state_fluid[sc_move_block_at(tick, pos)];
        mover->has_eyes_in_water =
            fluid.kind == SC_WATER &&
            tick->pos.y + eyes <= (double)pos.y + sc_fluid_height(&tick->view, pos, fluid);
        mover->fall_distance = 0;
        tick->velocity = sc_push_player_by_fluid(tick->velocity, contacts[SC_WATER], 0.014);
    }
    if (!with_lava)
        return;
    tick->lava_depth = contacts[SC_LAVA].depth;
    mover->is_in_lava = tick->lava_depth > 0;
    if (mover->is_in_lava)
        tick->velocity =
            sc_push_player_by_fluid(tick->velocity, contacts[SC_LAVA],
                                    tick->options->has_fast_lava ? 0.007 : 0.0023333333333333335);
}

void sc_java_base_tick(sc_move_tick *tick) {
    sc_mover *mover = tick->mover;
    tick->was_under_water = mover->has_eyes_in_water;
    tick->was_in_powder_snow = mover->is_in_powder_snow;
    mover->is_in_powder_snow = false;
    sc_java_update_fluids(tick, true);
    if (mover->is_in_lava)
        mover->fall_distance *= 0.5;
    // It is the server that ends a glide. simctl assumes that the client hears of it at once.
    mover->is_gliding &= mover->has_elytra && !mover->is_on_ground && mover->levitation <= 0;
}

// Swimming starts when a player sprints under water, and lasts while it sprints in any water.
static void update_swimming(sc_move_tick *tick) {
    sc_mover *mover = tick->mover;
    if (!mover->is_sprinting || mover->is_swimming)
        mover->is_swimming = mover->is_sprinting && mover->is_in_water;
    else
        mover->is_swimming =
            tick->was_under_water &&
            sc_state_fluid[sc_move_block_at(tick, sc_pos_at(tick->pos))].kind == SC_WATER;
}

static bool suffocates_at(const sc_move_tick *tick, sc_pos column) {
    double top = sc_move_tick_box(tick).max[SC_Y] - SC_EPSILON;
    for (column.y = sc_floor(tick->pos.y + SC_EPSILON); column.y < top; column.y++) {
        if (sc_suffocates(&tick->view, sc_move_block_at(tick, column)))
            return true;
    }
    return false;
}

// If that corner of the player is inside a block that suffocates, this pushes the player toward the
// nearest side that is open.
static void move_toward_closest_space(sc_move_tick *tick, double x, double z) {
    static const sc_direction directions[] = {SC_WEST, SC_EAST, SC_NORTH, SC_SOUTH};
    sc_vec point = sc_vec_add(tick->pos, sc_vec_of(x, 0, z));
    sc_pos column = sc_pos_at(point);
    if (!suffocates_at(tick, column))
        return;
    sc_vec within = sc_vec_subtract(point, sc_corner_of(column));
    sc_direction best = SC_DIRECTIONS;
    double nearest = INFINITY;
    for (size_t i = 0; i < G_N_ELEMENTS(directions); i++) {
        double along = within.at[sc_axis_of(directions[i])],
               distance = sc_sign_of(directions[i]) > 0 ? 1 - along : along;
        if (distance < nearest && !suffocates_at(tick, sc_step(column, directions[i]))) {
            nearest = distance;
            best = directions[i];
        }
    }
    if (best != SC_DIRECTIONS)
        tick->velocity.at[sc_axis_of(best)] = 0.1 * sc_sign_of(best);
}

static void push_out_of_blocks(sc_move_tick *tick) {
    const double reach = 0.6F * 0.35;
    move_toward_closest_space(tick, -reach, reach);
    move_toward_closest_space(tick, -reach, -reach);
    move_toward_closest_space(tick, reach, -reach);
    move_toward_closest_space(tick, reach, reach);
}

static bool is_moving_slowly(const sc_mover *mover) {
    bool is_crawling =
        mover->pose == SC_SWIMMING || (mover->pose == SC_GLIDING && !mover->is_gliding);
    return mover->is_sneaking || (is_crawling && !mover->is_in_water);
}

static bool goes_forward(uint32_t keys) {
    return sc_key_axis(keys, SC_KEY_FORWARD, SC_KEY_BACK) > 0;
}

static void update_sprinting(sc_move_tick *tick, uint32_t old_keys) {
    sc_mover *mover = tick->mover;
    bool is_able = mover->blindness <= 0 && !mover->is_hungry, forward = goes_forward(mover->keys),
         can_sprint = is_able && forward && (!mover->is_in_water || tick->was_under_water);
    if ((old_keys & SC_KEY_SNEAK) || sc_holds_key(mover, SC_KEY_CONSUME | SC_KEY_BACK))
        mover->double_tap_ticks = 0;
    if (!mover->is_sprinting && can_sprint && !sc_holds_key(mover, SC_KEY_CONSUME) &&
        (tick->was_under_water || !(mover->is_gliding || is_moving_slowly(mover)))) {
        bool is_tap = !goes_forward(old_keys);
        mover->is_sprinting =
            sc_holds_key(mover, SC_KEY_SPRINT) || (is_tap && mover->double_tap_ticks > 0);
        if (is_tap && mover->double_tap_ticks <= 0)
            mover->double_tap_ticks = DOUBLE_TAP_TICKS;
    }
    if (mover->is_swimming)
        mover->is_sprinting &=
            is_able && (forward || mover->is_on_ground || sc_holds_key(mover, SC_KEY_SNEAK));
    else
        mover->is_sprinting &=
            can_sprint && (!sc_has_horizontal_collision(mover) || mover->grazed_wall);
}

// Sets the input impulse from the keys, scaled down for using an item and for sneaking. A diagonal
// is then stretched toward the corner of the unit square, but to a length of no more than 1. The
// arithmetic is in floats, as the game's is.
static void set_impulse(sc_mover *mover) {
    float left = (float)sc_key_axis(mover->keys, SC_KEY_LEFT, SC_KEY_RIGHT),
          forward = (float)sc_key_axis(mover->keys, SC_KEY_FORWARD, SC_KEY_BACK),
          diagonal = sqrtf(left * left + forward * forward);
    mover->left = mover->forward = 0;
    if (diagonal == 0)
        return;
    float part = 1 / diagonal * 0.98F;
    if (sc_holds_key(mover, SC_KEY_CONSUME))
        part *= 0.2F;
    if (is_moving_slowly(mover))
        part *= (float)sc_clamp(0.3 + 0.15F * (float)mover->swift_sneak, 0, 1);
    if (part == 0)
        return;
    float length = sqrtf(part * part * (left * left + forward * forward));
    part = part * (1 / length) * MIN(length * diagonal, 1);
    mover->left = left * part;
    mover->forward = forward * part;
}

void sc_java_read_keys(sc_move_tick *tick, uint32_t keys) {
    sc_mover *mover = tick->mover;
    uint32_t old_keys = mover->keys;
    update_swimming(tick);
    bool can_stand = sc_pose_fits(tick, SC_STANDING);
    mover->is_sneaking = !mover->is_swimming && (can_stand ? sc_holds_key(mover, SC_KEY_SNEAK)
                                                           : sc_pose_fits(tick, SC_CROUCHING));
    mover->keys = keys;
    if (!can_stand)
        push_out_of_blocks(tick);
    update_sprinting(tick, old_keys);
    if ((keys & ~old_keys & SC_KEY_JUMP) && mover->has_elytra && !mover->is_on_ground &&
        !mover->is_in_water && mover->levitation <= 0 && !sc_java_is_climbing(tick))
        mover->is_gliding = true;
    set_impulse(mover);
}

void sc_java_update_pose(sc_move_tick *tick) {
    sc_mover *mover = tick->mover;
    sc_posture wanted = SC_STANDING;
    if (mover->is_swimming)
        wanted = SC_SWIMMING;
    else if (mover->is_gliding)
        wanted = SC_GLIDING;
    else if (sc_holds_key(mover, SC_KEY_SNEAK))
        wanted = SC_CROUCHING;
    if (sc_pose_fits(tick, wanted))
        mover->pose = wanted;
    else if (sc_pose_fits(tick, SC_SWIMMING))
        mover->pose = sc_pose_fits(tick, SC_CROUCHING) ? SC_CROUCHING : SC_SWIMMING;
}
