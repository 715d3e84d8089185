// Java's move: edges, collisions, steps and bounces, and then the blocks that the player touched.
#include "sim/movement/editions.h"

enum { FROZEN_TICKS = 140 };

#define STEP_HEIGHT 0.6F
#define SKIN ((double)1e-5F)

sc_state sc_java_ground(const sc_stride *stride, float depth) {
    const sc_mover *mover = stride->mover;
    if (!mover->has_support)
        return sc_stride_block(stride, sc_stride_pos(stride, -depth));
    sc_pos pos = {mover->support_x, mover->support_y, mover->support_z};
    sc_state support = sc_stride_block(stride, pos);
    sc_family family = sc_family_of(support);
    if (family == SC_FAMILY_WALL || family == SC_FAMILY_FENCE_GATE ||
        (family == SC_FAMILY_FENCE && depth <= 0.5))
        return support;
    pos.y = sc_floor(stride->pos.y - depth);
    return sc_stride_block(stride, pos);
}

static sc_box space_below(const sc_stride *stride, double depth) {
    sc_box box = sc_box_grow(sc_stride_box(stride), -SC_EPSILON, 0, -SC_EPSILON);
    box.max[SC_Y] = box.min[SC_Y];
    box.min[SC_Y] = box.min[SC_Y] - depth - SC_EPSILON;
    return box;
}

static bool minds_edges(sc_stride *stride, sc_vec wanted) {
    double fallen = MAX(stride->mover->fall_distance, 0);
    return sc_holds_key(stride->mover, SC_KEY_SNEAK) && wanted.y <= 0 &&
           (stride->mover->is_on_ground ||
            (fallen < STEP_HEIGHT &&
             !sc_is_vacant(stride, space_below(stride, STEP_HEIGHT - fallen))));
}

static sc_vec collide(sc_stride *stride, sc_vec wanted) {
    if (sc_vec_square(wanted) == 0)
        return wanted;
    sc_box box = sc_stride_box(stride);
    sc_gather(stride, sc_box_sweep(box, wanted));
    sc_vec moved = sc_collide(&stride->obstacles, box, wanted);
    bool lands = wanted.y != moved.y && wanted.y < 0;
    if (!(lands || stride->mover->is_on_ground) || (wanted.x == moved.x && wanted.z == moved.z))
        return moved;
    sc_box grounded = lands ? sc_box_move(box, sc_vec_of(0, moved.y, 0)) : box;
    sc_gather(stride,
              sc_box_sweep(sc_box_sweep(grounded, sc_vec_of(wanted.x, STEP_HEIGHT, wanted.z)),
                           sc_vec_of(0, lands ? 0 : -SKIN, 0)));
    sc_vec stepped = sc_step_up(&stride->obstacles, grounded, wanted, moved, STEP_HEIGHT);
    if (sc_vec_level_square(stepped) > sc_vec_level_square(moved))
        stepped.y -= box.min[SC_Y] - grounded.min[SC_Y];
    return stepped;
}

// A sprint outlasts a wall that turns it by less than 8 degrees.
static bool only_grazed(const sc_mover *mover, sc_vec moved) {
    float yaw = mover->yaw * SC_RADIANS_PER_DEGREE;
    sc_vec aim = sc_vec_of(mover->left * sc_cos(yaw) - mover->forward * sc_sin(yaw), 0,
                           mover->forward * sc_cos(yaw) + mover->left * sc_sin(yaw));
    double aimed = sc_vec_level_square(aim), made = sc_vec_level_square(moved);
    return aimed >= SKIN && made >= SKIN &&
           (aim.x * moved.x + aim.z * moved.z) / sqrt(aimed * made) > 0.9902680689;
}

static void fall(sc_stride *stride, double rise) {
    sc_mover *mover = stride->mover;
    if (!mover->is_in_water)
        sc_java_immerse(stride);
    if (!mover->is_in_water && rise < 0)
        mover->fall_distance -= (float)rise;
    if (mover->is_on_ground) {
        stride->landed_from = mover->fall_distance;
        mover->fall_distance = 0;
    }
}

// Slime and beds give a fall back, less what gravity took in the part of the tick that was used.
static double rebound(const sc_stride *stride, double moved) {
    double rise = stride->velocity.y, gravity = sc_java_gravity(stride);
    if (!stride->mover->is_on_ground || -rise < gravity ||
        sc_holds_key(stride->mover, SC_KEY_SNEAK))
        return 0;
    sc_state ground = sc_java_ground(stride, 0.2F);
    double spring = sc_state_is(ground, SC_BLOCK_SLIME_BLOCK) ? 1
                    : sc_family_of(ground) == SC_FAMILY_BED   ? 0.75
                                                              : 0,
           part = moved / rise;
    return spring == 0 ? 0 : (part * gravity - rise) * sc_lerp(part, 1, 0.98F) * spring;
}

static float speed_factor(const sc_stride *stride) {
    if (stride->mover->is_gliding)
        return 1;
    sc_state inside = sc_stride_block(stride, sc_pos_at(stride->pos));
    bool is_lifted =
        sc_state_is(inside, SC_BLOCK_WATER) || sc_state_is(inside, SC_BLOCK_BUBBLE_COLUMN);
    float own = sc_state_info(inside)->speed_factor;
    return is_lifted || own != 1 ? own
                                 : sc_state_info(sc_java_ground(stride, 0.500001F))->speed_factor;
}

void sc_java_shove(sc_stride *stride, sc_vec by) {
    sc_mover *mover = stride->mover;
    sc_vec moved = collide(stride, by);
    double square = sc_vec_square(moved);
    stride->wanted = by;
    if (square > SC_EPSILON || sc_vec_square(by) - square < SC_EPSILON) {
        stride->pos = sc_vec_add(stride->pos, moved);
        stride->moved = moved;
    }
    mover->hit_x = !(fabs(moved.x - by.x) < SKIN);
    mover->hit_y = moved.y != by.y;
    mover->hit_z = !(fabs(moved.z - by.z) < SKIN);
    mover->is_on_ground = mover->hit_y && by.y < 0;
    mover->grazed_wall = sc_hit_a_wall(mover) && only_grazed(mover, moved);
    sc_find_support(stride, 1e-6, moved);
    fall(stride, moved.y);
    float factor = speed_factor(stride);
    stride->velocity = sc_vec_of(mover->hit_x ? 0 : stride->velocity.x * factor,
                                 mover->hit_y ? rebound(stride, moved.y) : stride->velocity.y,
                                 mover->hit_z ? 0 : stride->velocity.z * factor);
}

void sc_java_move(sc_stride *stride) {
    sc_vec wanted = stride->velocity, left = sc_vec_from(stride->mover->stickiness);
    if (sc_vec_square(left) > SC_EPSILON) {
        wanted = sc_vec_multiply(wanted, left.x, left.y, left.z);
        stride->velocity = (sc_vec){0};
        stride->mover->stickiness = (sc_xyz){0};
    }
    if (!sc_can_stride(stride, wanted))
        return;
    if (minds_edges(stride, wanted))
        wanted = sc_keep_footing(stride, space_below(stride, STEP_HEIGHT), wanted);
    sc_java_shove(stride, wanted);
}

static void entangle(sc_mover *mover, double level, double upright) {
    mover->stickiness = (sc_xyz){level, upright, level};
    mover->fall_distance = 0;
}

// The game undoes this tick's gravity and drag to judge the fall.
static void slide_down_honey(sc_stride *stride, sc_pos pos) {
    double rise = stride->velocity.y / 0.98F + 0.08, side = 0.4375 + 0.6F / 2;
    bool is_beside = fabs(pos.x + 0.5 - stride->pos.x) + SC_EPSILON > side ||
                     fabs(pos.z + 0.5 - stride->pos.z) + SC_EPSILON > side;
    if (stride->mover->is_on_ground || stride->pos.y > pos.y + 0.9375 - SC_EPSILON ||
        rise >= -0.08 || !is_beside)
        return;
    double braking = rise < -0.13 ? -0.05 / rise : 1;
    stride->velocity = sc_vec_of(stride->velocity.x * braking, (-0.05 - 0.08) * 0.98F,
                                 stride->velocity.z * braking);
    stride->mover->fall_distance = 0;
}

static void ride_bubbles(sc_stride *stride, sc_pos pos, sc_state state) {
    sc_state above = sc_stride_block(stride, sc_above(pos));
    bool is_surface = !sc_state_collision[above] && !sc_state_has(above, SC_HAS_FLUID);
    double rise = stride->velocity.y;
    stride->velocity.y = sc_state_test(state, SC_PROPERTY_DRAG)
                             ? sc_max(is_surface ? -0.9 : -0.3, rise - 0.03)
                         : is_surface ? sc_min(1.8, rise + 0.1)
                                      : sc_min(0.7, rise + 0.06);
}

static void touch(sc_stride *stride, sc_pos pos, sc_state state, bool is_there) {
    sc_mover *mover = stride->mover;
    switch (sc_state_block[state]) {
    case SC_BLOCK_COBWEB:
        entangle(mover, mover->weaving > 0 ? 0.5 : 0.25, mover->weaving > 0 ? 0.25 : 0.05F);
        break;
    case SC_BLOCK_SWEET_BERRY_BUSH: entangle(mover, 0.8F, 0.75); break;
    case SC_BLOCK_POWDER_SNOW:
        mover->is_in_powder_snow = true;
        if (sc_stride_block(stride, sc_pos_at(stride->pos)) == state)
            entangle(mover, 0.9F, 1.5);
        break;
    case SC_BLOCK_HONEY_BLOCK: slide_down_honey(stride, pos); break;
    case SC_BLOCK_BUBBLE_COLUMN:
        if (is_there)
            ride_bubbles(stride, pos, state);
        break;
    default: break;
    }
}

static sc_box inner_box(const sc_stride *stride, sc_vec pos) {
    return sc_box_inflate(sc_posture_box(SC_JAVA, stride->mover->pose, pos), -SKIN);
}

// The move is three legs, one along each axis, and a block acts in the first that crosses it.
static void touch_path(sc_stride *stride, sc_vec from) {
    sc_block_box legs[3];
    int count = 0;
    for (int turn = 0; turn < 3; turn++) {
        int axis = sc_move_axis(stride->wanted, turn);
        double length = fabs(stride->pos.at[axis] - from.at[axis]);
        if (length == 0 && (count > 0 || turn < 2))
            continue;
        sc_box start = inner_box(stride, from);
        from.at[axis] = stride->pos.at[axis];
        sc_box end = inner_box(stride, from);
        sc_block_box leg = legs[count++] = sc_blocks_in(sc_box_union(start, end));
        SC_EACH_POS (pos, leg) {
            if ((count > 1 && sc_block_box_holds(legs[0], pos)) ||
                (count > 2 && sc_block_box_holds(legs[1], pos)))
                continue;
            sc_state state = sc_stride_block(stride, pos);
            if (state != SC_AIR)
                touch(stride, pos, state,
                      length > 1 - SKIN || sc_boxes_meet(end, sc_box_of_block(pos)));
        }
    }
}

void sc_java_touch_blocks(sc_stride *stride, sc_vec from) {
    sc_mover *mover = stride->mover;
    double rise = fabs(stride->velocity.y);
    if (mover->is_on_ground && rise < 0.1 && !sc_holds_key(mover, SC_KEY_SNEAK) &&
        sc_state_is(sc_java_ground(stride, 0.2F), SC_BLOCK_SLIME_BLOCK))
        stride->velocity = sc_vec_multiply(stride->velocity, 0.4 + rise * 0.2, 1, 0.4 + rise * 0.2);
    touch_path(stride, from);
    if (mover->is_in_powder_snow && !mover->has_leather_boots)
        mover->frozen_ticks = MIN(mover->frozen_ticks, FROZEN_TICKS - 1) + 1;
    else
        mover->frozen_ticks = MAX(mover->frozen_ticks, 2) - 2;
}
