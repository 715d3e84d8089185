// Java's Entity.move for a player: backing off from edges, colliding, stepping up and bouncing.
// After that come the effects of the blocks that the player touched (the game's entityInside).
//
// Unverified: the captures cover walls, soul sand, honey, slime and cobwebs. Stepping up rests on a
// comparison with another implementation; beds, berry bushes, powder snow and bubble columns rest
// on this project's tests alone.
#include "sim/data/game/tick_changes.h"
#include "sim/movement/bounce.h"
#include "sim/movement/editions.h"

// A player is fully frozen after this long in powder snow.
enum { FROZEN_TICKS = 140 };

#define STEP_HEIGHT 0.6F
#define TOLERANCE ((double)1e-5F)

sc_state sc_java_block_below(const sc_move_tick *tick, float depth) {
    const sc_mover *mover = tick->mover;
    if (!mover->has_support)
        return sc_move_block_at(tick, sc_pos_above_feet(tick, -depth));
    sc_pos pos = {mover->support_x, mover->support_y, mover->support_z};
    sc_state support = sc_move_block_at(tick, pos);
    sc_family family = sc_family_of(support);
    // These are taller than a block, so the block at that depth would be the air above them.
    if (family == SC_FAMILY_WALL || family == SC_FAMILY_FENCE_GATE ||
        (family == SC_FAMILY_FENCE && depth <= 0.5))
        return support;
    pos.y = sc_floor(tick->pos.y - depth);
    return sc_move_block_at(tick, pos);
}

// Returns the box that reaches `depth` down from the player's feet.
static sc_box space_below(const sc_move_tick *tick, double depth) {
    sc_box box = sc_box_grow(sc_move_tick_box(tick), -SC_EPSILON, 0, -SC_EPSILON);
    box.max[SC_Y] = box.min[SC_Y];
    box.min[SC_Y] = box.min[SC_Y] - depth - SC_EPSILON;
    return box;
}

// Sneaking keeps a player from an edge while it is on the ground, or has fallen less than a step
// and still has ground within one.
static bool stays_on_edges(sc_move_tick *tick, sc_vec wanted) {
    double fallen = MAX(tick->mover->fall_distance, 0);
    return sc_holds_key(tick->mover, SC_KEY_SNEAK) && wanted.y <= 0 &&
           (tick->mover->is_on_ground ||
            (fallen < STEP_HEIGHT &&
             !sc_has_no_collision(tick, space_below(tick, STEP_HEIGHT - fallen))));
}

// Returns how far the player gets. One who is on the ground, or lands, and is stopped sideways
// tries again with a step up.
static sc_vec collide(sc_move_tick *tick, sc_vec wanted) {
    if (sc_vec_length_squared(wanted) == 0)
        return wanted;
    sc_box box = sc_move_tick_box(tick);
    sc_collect_obstacles(tick, sc_box_sweep(box, wanted));
    sc_vec moved = sc_collide(&tick->obstacles, box, wanted);
    bool lands = wanted.y != moved.y && wanted.y < 0;
    if (!(lands || tick->mover->is_on_ground) || (wanted.x == moved.x && wanted.z == moved.z))
        return moved;
    sc_box grounded = lands ? sc_box_move(box, sc_vec_of(0, moved.y, 0)) : box;
    sc_collect_obstacles(
        tick, sc_box_sweep(sc_box_sweep(grounded, sc_vec_of(wanted.x, STEP_HEIGHT, wanted.z)),
                           sc_vec_of(0, lands ? 0 : -TOLERANCE, 0)));
    sc_vec stepped = sc_step_up(&tick->obstacles, grounded, wanted, moved, STEP_HEIGHT);
    if (sc_vec_horizontal_squared(stepped) > sc_vec_horizontal_squared(moved))
        stepped.y -= box.min[SC_Y] - grounded.min[SC_Y];
    return stepped;
}

// A collision does not end a sprint if it turns the player by less than 8 degrees from where it is
// heading. The constant is that angle's cosine.
static bool is_minor_collision(const sc_mover *mover, sc_vec moved) {
    float yaw = mover->yaw * SC_RADIANS_PER_DEGREE;
    sc_vec aim = sc_vec_of(mover->left * sc_cos(yaw) - mover->forward * sc_sin(yaw), 0,
                           mover->forward * sc_cos(yaw) + mover->left * sc_sin(yaw));
    double aimed = sc_vec_horizontal_squared(aim), made = sc_vec_horizontal_squared(moved);
    return aimed >= TOLERANCE && made >= TOLERANCE &&
           (aim.x * moved.x + aim.z * moved.z) / sqrt(aimed * made) > 0.9902680689;
}

static void update_fall_distance(sc_move_tick *tick, double rise) {
    sc_mover *mover = tick->mover;
    if (!mover->is_in_water)
        sc_java_update_fluids(tick, sc_view_has_change(&tick->view, SC_LAVA_PUSHES_TWICE));
    if (!mover->is_in_water && rise < 0)
        mover->fall_distance -= (float)rise;
    if (mover->is_on_ground) {
        tick->landed_from = mover->fall_distance;
        mover->fall_distance = 0;
    }
}

// Returns the vertical velocity after a vertical collision. A player who sneaks does not bounce.
static double bounce_velocity(const sc_move_tick *tick, double moved) {
    sc_impact impact = {.ground = sc_java_block_below(tick, 0.2F),
                        .velocity = tick->velocity.y,
                        .moved = moved,
                        .gravity = sc_java_gravity(tick),
                        .is_on_ground = tick->mover->is_on_ground,
                        .drag = 0.98F,
                        .is_living = true};
    double velocity = 0;
    if (!sc_holds_key(tick->mover, SC_KEY_SNEAK))
        sc_bounce(&tick->view, impact, &velocity);
    return velocity;
}

// Soul sand and honey slow a player. The block that the feet are in counts first, and then the one
// below.
static float speed_factor(const sc_move_tick *tick) {
    if (tick->mover->is_gliding)
        return 1;
    sc_state inside = sc_move_block_at(tick, sc_pos_at(tick->pos));
    bool is_water =
        sc_state_is(inside, SC_BLOCK_WATER) || sc_state_is(inside, SC_BLOCK_BUBBLE_COLUMN);
    float own = sc_state_info(inside)->speed_factor;
    return is_water || own != 1 ? own
                                : sc_state_info(sc_java_block_below(tick, 0.500001F))->speed_factor;
}

void sc_java_move_by(sc_move_tick *tick, sc_vec by) {
    sc_mover *mover = tick->mover;
    sc_vec moved = collide(tick, by);
    double square = sc_vec_length_squared(moved);
    tick->wanted = by;
    // The game drops a move that a collision has cut to almost nothing.
    if (square > SC_EPSILON || sc_vec_length_squared(by) - square < SC_EPSILON) {
        tick->pos = sc_vec_add(tick->pos, moved);
        tick->moved = moved;
    }
    mover->hit_x = !(fabs(moved.x - by.x) < TOLERANCE);
    mover->hit_y = moved.y != by.y;
    mover->hit_z = !(fabs(moved.z - by.z) < TOLERANCE);
    mover->is_on_ground = mover->hit_y && by.y < 0;
    mover->grazed_wall = sc_has_horizontal_collision(mover) && is_minor_collision(mover, moved);
    sc_find_supporting_block(tick, moved);
    update_fall_distance(tick, moved.y);
    float factor = speed_factor(tick);
    tick->velocity = sc_vec_of(mover->hit_x ? 0 : tick->velocity.x * factor,
                               mover->hit_y ? bounce_velocity(tick, moved.y) : tick->velocity.y,
                               mover->hit_z ? 0 : tick->velocity.z * factor);
}

void sc_java_move(sc_move_tick *tick) {
    sc_vec wanted = tick->velocity, multiplier = sc_vec_from(tick->mover->stickiness);
    if (sc_vec_length_squared(multiplier) > SC_EPSILON) {
        wanted = sc_vec_multiply(wanted, multiplier.x, multiplier.y, multiplier.z);
        tick->velocity = (sc_vec){0};
        tick->mover->stickiness = (sc_xyz){0};
    }
    if (!sc_check_move_length(tick, wanted))
        return;
    if (stays_on_edges(tick, wanted))
        wanted = sc_back_off_from_edge(tick, space_below(tick, STEP_HEIGHT), wanted);
    sc_java_move_by(tick, wanted);
}

// The next move is multiplied by these factors, and the velocity is then lost (makeStuckInBlock).
static void make_stuck(sc_mover *mover, double horizontal, double vertical) {
    mover->stickiness = (sc_xyz){horizontal, vertical, horizontal};
    mover->fall_distance = 0;
}

// A player who falls along the side of a honey block slides slowly. This tick's gravity and drag
// have already been applied, so the game undoes them to judge the fall, and applies them again to
// the new speed. The block's shape is a sixteenth smaller than a cube.
static void slide_down_honey(sc_move_tick *tick, sc_pos pos) {
    double rise = tick->velocity.y / 0.98F + 0.08, side = 0.4375 + 0.6F / 2;
    bool is_beside = fabs(pos.x + 0.5 - tick->pos.x) + SC_EPSILON > side ||
                     fabs(pos.z + 0.5 - tick->pos.z) + SC_EPSILON > side;
    if (tick->mover->is_on_ground || tick->pos.y > pos.y + 0.9375 - SC_EPSILON || rise >= -0.08 ||
        !is_beside)
        return;
    double braking = rise < -0.13 ? -0.05 / rise : 1;
    tick->velocity =
        sc_vec_of(tick->velocity.x * braking, (-0.05 - 0.08) * 0.98F, tick->velocity.z * braking);
    tick->mover->fall_distance = 0;
}

static void apply_bubble_column(sc_move_tick *tick, sc_pos pos, sc_state state) {
    sc_state above = sc_move_block_at(tick, sc_above(pos));
    bool is_surface = !sc_state_collision[above] && !sc_state_has(above, SC_HAS_FLUID);
    double rise = tick->velocity.y;
    if (sc_state_test(state, SC_PROPERTY_DRAG))
        tick->velocity.y = sc_max(is_surface ? -0.9 : -0.3, rise - 0.03);
    else if (is_surface)
        tick->velocity.y = sc_min(1.8, rise + 0.1);
    else
        tick->velocity.y = sc_min(0.7, rise + 0.06);
}

// `is_precise` is false for a block that a short move only passed through. A bubble column then
// does nothing.
static void apply_block_effect(sc_move_tick *tick, sc_pos pos, sc_state state, bool is_precise) {
    sc_mover *mover = tick->mover;
    switch (sc_state_block[state]) {
    case SC_BLOCK_COBWEB:
        make_stuck(mover, mover->weaving > 0 ? 0.5 : 0.25, mover->weaving > 0 ? 0.25 : 0.05F);
        break;
    case SC_BLOCK_SWEET_BERRY_BUSH: make_stuck(mover, 0.8F, 0.75); break;
    case SC_BLOCK_POWDER_SNOW:
        mover->is_in_powder_snow = true;
        if (sc_move_block_at(tick, sc_pos_at(tick->pos)) == state)
            make_stuck(mover, 0.9F, 1.5);
        break;
    case SC_BLOCK_HONEY_BLOCK: slide_down_honey(tick, pos); break;
    case SC_BLOCK_BUBBLE_COLUMN:
        if (is_precise)
            apply_bubble_column(tick, pos, state);
        break;
    default: break;
    }
}

static sc_box inner_box(const sc_move_tick *tick, sc_vec pos) {
    return sc_box_inflate(sc_pose_box(SC_JAVA, tick->mover->pose, pos), -TOLERANCE);
}

// The move is taken as up to three legs, one along each axis in the order of collision. Each block
// acts once, in the first leg that crosses it. A player who has not moved still gets one leg.
static void apply_effects_along_path(sc_move_tick *tick, sc_vec from) {
    sc_block_box legs[3];
    int count = 0;
    for (int step = 0; step < 3; step++) {
        int axis = sc_move_axis(tick->wanted, step);
        double length = fabs(tick->pos.at[axis] - from.at[axis]);
        if (length == 0 && (count > 0 || step < 2))
            continue;
        sc_box start = inner_box(tick, from);
        from.at[axis] = tick->pos.at[axis];
        sc_box end = inner_box(tick, from);
        sc_block_box leg = legs[count++] = sc_blocks_in(sc_box_union(start, end));
        SC_EACH_POS (pos, leg) {
            if ((count > 1 && sc_block_box_contains(legs[0], pos)) ||
                (count > 2 && sc_block_box_contains(legs[1], pos)))
                continue;
            sc_state state = sc_move_block_at(tick, pos);
            if (state != SC_AIR)
                apply_block_effect(tick, pos, state,
                                   length > 1 - TOLERANCE ||
                                       sc_boxes_intersect(end, sc_box_of_block(pos)));
        }
    }
}

void sc_java_apply_block_effects(sc_move_tick *tick, sc_vec from) {
    sc_mover *mover = tick->mover;
    double rise = fabs(tick->velocity.y);
    // Walking on a slime block is slow.
    if (mover->is_on_ground && rise < 0.1 && !sc_holds_key(mover, SC_KEY_SNEAK) &&
        sc_state_is(sc_java_block_below(tick, 0.2F), SC_BLOCK_SLIME_BLOCK))
        tick->velocity = sc_vec_multiply(tick->velocity, 0.4 + rise * 0.2, 1, 0.4 + rise * 0.2);
    apply_effects_along_path(tick, from);
    if (mover->is_in_powder_snow && !mover->has_leather_boots)
        mover->frozen_ticks = MIN(mover->frozen_ticks, FROZEN_TICKS - 1) + 1;
    else
        mover->frozen_ticks = MAX(mover->frozen_ticks, 2) - 2;
}
