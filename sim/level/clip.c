// A ray visits the blocks that it crosses in order, and the first whose shape it enters ends it. So
// a shape that sticks out of its block, such as a fence, is hit only by a ray that crosses the
// block itself. The point of a hit is compared with the game's to the last bit, so do not simplify
// the arithmetic.
#include "sim/level/clip.h"

#include "sim/level/foreign.h"
#include "sim/level/reads.h"
#include "sim/movement/fluid_push.h"

#include <float.h>

// A ray that is inside a shape at this part of its length hits the shape there.
#define PROBE_PART 0.001

// The nearest hit on the boxes of one shape.
typedef struct {
    sc_vec from, by;
    double part;
    sc_direction face;
    bool is_inside;
} shape_test;

sc_direction sc_nearest_direction(sc_vec way) {
    sc_direction nearest = SC_NORTH;
    float greatest = FLT_TRUE_MIN;
    SC_EACH_SIDE (side) {
        float along = (float)(way.at[sc_axis_of(side)] * sc_sign_of(side));
        if (along > greatest) {
            greatest = along;
            nearest = side;
        }
    }
    return nearest;
}

static void test_box(shape_test *test, sc_box box) {
    test->is_inside |=
        sc_box_contains(box, sc_vec_add(test->from, sc_vec_scale(test->by, PROBE_PART)));
    sc_ray_enters(box, test->from, test->by, &test->part, &test->face);
}

// Returns the part of the ray at which it hits the shape, which is 1 if it does not.
static double part_of(const shape_test *test) {
    return test->is_inside ? PROBE_PART : test->part;
}

static sc_direction face_of(const shape_test *test) {
    return test->is_inside ? sc_opposite(sc_nearest_direction(test->by)) : test->face;
}

static bool has_varying_shape(const sc_ray *ray, sc_state state) {
    if (ray->uses_outlines || !ray->entity)
        return false;
    return sc_family_of(state) == SC_FAMILY_MOVING_PISTON ||
           sc_state_is(state, SC_BLOCK_POWDER_SNOW) || sc_state_is(state, SC_BLOCK_SCAFFOLDING);
}

static void test_block(sc_level *level, const sc_ray *ray, sc_pos pos, sc_state state,
                       shape_test *test) {
    if (ray->is_sight && (sc_family_of(state) == SC_FAMILY_PANE ||
                          sc_tagged(&level->view, SC_TAG_IMPERMEABLE, state)))
        return;
    if (has_varying_shape(ray, state)) {
        level->obstacles.count = 0;
        level->rules.block_obstacles(level, ray->entity, sc_box_inflate(sc_box_of_block(pos), 1),
                                     SC_DIRECTIONS);
        for (size_t i = 0; i < level->obstacles.count; i++)
            if (sc_pos_equal(level->obstacles.items[i].block, pos))
                test_box(test, level->obstacles.items[i].box);
        return;
    }
    sc_shape shape = sc_shapes[(ray->uses_outlines ? sc_state_outline : sc_state_collision)[state]];
    sc_vec corner = sc_vec_add(sc_corner_of(pos), sc_shape_offset(pos, state));
    for (int i = 0; i < shape.box_count; i++)
        test_box(test, sc_box_move(sc_boxes[shape.first_box + i], corner));
}

// A hollow block has an interaction shape that fills it. A ray that crosses that first still ends
// on the block's own shape, but names the face of the other.
static void test_interaction_shape(const sc_level *level, sc_pos pos, sc_state state,
                                   shape_test *test) {
    if (sc_state_is(state, SC_BLOCK_COMPOSTER) || sc_state_is(state, SC_BLOCK_SCAFFOLDING))
        test_box(test, sc_box_of_block(pos));
    else if (sc_state_is(state, SC_BLOCK_HOPPER))
        test_box(test, sc_column_box(pos, 12, 11, 16));
    else if (sc_tagged(&level->view, SC_TAG_CAULDRONS, state))
        test_box(test, sc_column_box(pos, 12, 4, 16));
}

static bool is_stopped_by(sc_clipped_fluids fluids, sc_fluid fluid) {
    switch (fluids) {
    case SC_CLIP_SOURCES: return fluid.source;
    case SC_CLIP_ANY_FLUID: return fluid.kind != SC_NO_FLUID;
    case SC_CLIP_WATER: return fluid.kind == SC_WATER;
    default: return false;
    }
}

static bool hits_block(sc_level *level, const sc_ray *ray, sc_pos pos, sc_block_hit *hit) {
    sc_state state = sc_get_block(level, pos);
    if (ray->blocks) {
        *hit = (sc_block_hit){.is_hit = sc_block_set_contains(ray->blocks, state), .pos = pos};
        return hit->is_hit;
    }
    if (sc_state_has(state, SC_IS_AIR))
        return false;
    sc_touch_block(level, pos, state, pos);
    shape_test block = {.from = ray->from, .by = sc_vec_subtract(ray->to, ray->from), .part = 1};
    shape_test hollow = block, fluid = block;
    test_block(level, ray, pos, state, &block);
    if (part_of(&block) < 1)
        test_interaction_shape(level, pos, state, &hollow);
    if (is_stopped_by(ray->fluids, sc_state_fluid[state])) {
        double height = sc_fluid_height(&level->view, pos, sc_state_fluid[state]);
        test_box(&fluid, sc_column_box(pos, 16, 0, 16 * height));
    }
    const shape_test *nearest = part_of(&fluid) < part_of(&block) ? &fluid : &block;
    if (part_of(nearest) == 1)
        return false;
    *hit = (sc_block_hit){.is_hit = true,
                          .is_inside = nearest->is_inside,
                          .point = sc_vec_add(ray->from, sc_vec_scale(block.by, part_of(nearest))),
                          .pos = pos,
                          .face = face_of(part_of(&hollow) < part_of(nearest) ? &hollow : nearest)};
    return true;
}

// Returns the axis along which the ray next leaves its block.
static int next_axis(sc_vec next) {
    if (next.x < next.y)
        return next.x < next.z ? SC_X : SC_Z;
    return next.y < next.z ? SC_Y : SC_Z;
}

sc_block_hit sc_clip(sc_level *level, sc_ray ray) {
    sc_vec back = sc_vec_subtract(ray.from, ray.to);
    sc_block_hit hit = {
        .point = ray.to, .pos = sc_pos_at(ray.to), .face = sc_nearest_direction(back)};
    if (!sc_vec_is_finite(back) || sc_vec_length_squared(back) < SC_EPSILON)
        return hit;
    // `next` holds the part of the ray at which it crosses the next border along each axis, and
    // `stride` the part that lies between two borders. Both ends are first moved out a little.
    int32_t at[3], sign[3];
    sc_vec next, stride;
    for (int axis = 0; axis < 3; axis++) {
        double start = sc_lerp(-SC_EPSILON, ray.from.at[axis], ray.to.at[axis]);
        double length = sc_lerp(-SC_EPSILON, ray.to.at[axis], ray.from.at[axis]) - start;
        double fraction = start - floor(start);
        at[axis] = sc_floor(start);
        sign[axis] = SC_COMPARE(length, 0);
        stride.at[axis] = sign[axis] == 0 ? DBL_MAX : sign[axis] / length;
        next.at[axis] = sign[axis] > 0 ? 1 - fraction : fraction;
        next.at[axis] *= stride.at[axis];
    }
    while (!hits_block(level, &ray, (sc_pos){at[0], at[1], at[2]}, &hit) &&
           (next.x <= 1 || next.y <= 1 || next.z <= 1)) {
        int axis = next_axis(next);
        at[axis] += sign[axis];
        next.at[axis] += stride.at[axis];
    }
    return hit;
}
