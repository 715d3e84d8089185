// Bedrock's collision for a player: it moves along y, x and z in that order, is pushed out of any
// block that it is in, and steps up.
//
// Unverified: Bedrock's captures cover walking, jumping and slabs. Being pushed out of blocks,
// jumping into tunnels and letting a report settle a step rest on this project's tests alone.
#include "sim/movement/editions.h"

#define STEP_HEIGHT 0.6

// A difference below this is no collision.
#define TOLERANCE 1e-5

// Where a trial move leaves the box, and how far it went.
typedef struct {
    sc_box box;
    sc_vec moved;
} move_result;

static void slide(move_result *self, const sc_obstacles *obstacles, int axis, double distance) {
    distance = sc_slide_along(obstacles, &self->box, axis, distance);
    self->box.min[axis] += distance;
    self->box.max[axis] += distance;
    self->moved.at[axis] += distance;
}

static move_result try_move(const sc_obstacles *obstacles, sc_box box, sc_vec wanted) {
    move_result self = {.box = box};
    slide(&self, obstacles, SC_Y, wanted.y);
    slide(&self, obstacles, SC_X, wanted.x);
    slide(&self, obstacles, SC_Z, wanted.z);
    return self;
}

static bool is_blocked_horizontally(const move_result *self, sc_vec wanted) {
    return self->moved.x != wanted.x || self->moved.z != wanted.z;
}

static sc_vec feet_of(const move_result *self) {
    const sc_box *box = &self->box;
    return sc_vec_of((box->min[SC_X] + box->max[SC_X]) * 0.5, box->min[SC_Y],
                     (box->min[SC_Z] + box->max[SC_Z]) * 0.5);
}

// A jump at the mouth of a low tunnel goes into it, and not up the wall above.
static bool enters_tunnel(const sc_obstacles *obstacles, sc_box box, sc_vec wanted) {
    move_result flat = try_move(obstacles, box, sc_vec_of(wanted.x, 0, wanted.z));
    return !is_blocked_horizontally(&flat, wanted) &&
           sc_slide_along(obstacles, &flat.box, SC_Y, wanted.y) != wanted.y;
}

// Changes a move so that it takes the player out of the blocks that it is inside. From its third
// tick in a row inside one, the player counts as stuck and is no longer pushed.
static sc_vec push_out_of_blocks(sc_move_tick *tick, const sc_box *box, sc_vec wanted) {
    sc_mover *mover = tick->mover;
    sc_vec way;
    bool is_inside = sc_find_push_out(&tick->obstacles, box, &way);
    for (int axis = 0; axis < 3 && is_inside && !mover->is_stuck; axis++)
        if (way.at[axis] != 0)
            wanted.at[axis] = way.at[axis] > 0 ? MAX(way.at[axis], wanted.at[axis])
                                               : MIN(way.at[axis], wanted.at[axis]);
    mover->is_stuck = is_inside && mover->was_in_a_block;
    mover->was_in_a_block = is_inside;
    return wanted;
}

// If the option is set, a step is dropped when the client reports a position that fits not stepping
// better.
static bool report_rejects_step(const sc_move_tick *tick, const move_result *stepped,
                                const move_result *flat) {
    if (!tick->options->report_settles_steps || !tick->report->has_position)
        return false;
    sc_vec reported = sc_vec_from(tick->report->position);
    double from_level = sqrt(sc_vec_length_squared(sc_vec_subtract(feet_of(flat), reported)));
    return from_level <= tick->options->position_threshold &&
           from_level < sqrt(sc_vec_length_squared(sc_vec_subtract(feet_of(stepped), reported)));
}

static move_result try_step(sc_move_tick *tick, sc_box box, sc_vec wanted, move_result flat) {
    move_result stepped =
        try_move(&tick->obstacles, box, sc_vec_of(wanted.x, STEP_HEIGHT, wanted.z));
    slide(&stepped, &tick->obstacles, SC_Y, -stepped.moved.y);
    bool is_better =
        sc_vec_horizontal_squared(stepped.moved) > sc_vec_horizontal_squared(flat.moved) &&
        sc_has_no_collision(tick, sc_box_inflate(stepped.box, -SC_EPSILON)) &&
        !report_rejects_step(tick, &stepped, &flat);
    return is_better ? stepped : flat;
}

static void update_fall_distance(sc_move_tick *tick, double rise) {
    sc_mover *mover = tick->mover;
    mover->fall_distance = rise > 0 ? 0 : mover->fall_distance - rise;
    if (mover->is_on_ground) {
        tick->landed_from = mover->fall_distance;
        mover->fall_distance = 0;
    }
}

void sc_bedrock_move(sc_move_tick *tick, bool is_jump) {
    sc_mover *mover = tick->mover;
    const sc_obstacles *obstacles = &tick->obstacles;
    sc_vec wanted = tick->velocity;
    if (!sc_check_move_length(tick, wanted))
        return;
    sc_box box = sc_move_tick_box(tick);
    sc_collect_obstacles(tick, sc_box_sweep(box, wanted));
    move_result result = try_move(obstacles, box, push_out_of_blocks(tick, &box, wanted));
    if (is_jump && result.moved.y == wanted.y && is_blocked_horizontally(&result, wanted) &&
        enters_tunnel(obstacles, box, wanted))
        result = try_move(obstacles, box, sc_vec_of(wanted.x, 0, wanted.z));
    if ((mover->is_on_ground || (result.moved.y != wanted.y && wanted.y < 0)) &&
        is_blocked_horizontally(&result, wanted))
        result = try_step(tick, box, wanted, result);
    tick->pos = feet_of(&result);
    tick->velocity = tick->moved = result.moved;
    mover->hit_x = fabs(wanted.x - result.moved.x) >= TOLERANCE;
    mover->hit_y = fabs(wanted.y - result.moved.y) >= TOLERANCE;
    mover->hit_z = fabs(wanted.z - result.moved.z) >= TOLERANCE;
    mover->is_on_ground =
        mover->hit_y ? wanted.y < 0 : mover->is_on_ground && fabs(wanted.y) <= TOLERANCE;
    update_fall_distance(tick, result.moved.y);
}
