// Points and axis-aligned boxes in doubles: the game's Vec3 and AABB.
//
// Floating-point results depend on the order of operations, so each function keeps the game's
// order. Do not simplify the arithmetic.
#pragma once

#include "sim/base/java.h"
#include "sim/base/position.h"

// The axes, as indices into a vector or a box's corners.
enum { SC_X, SC_Y, SC_Z };

// Lengths below this count as nothing in collisions.
#define SC_EPSILON 1e-7

// A point or a displacement, whose coordinates can be had by name or by axis.
typedef union {
    double at[3];
    struct {
        double x, y, z;
    };
} sc_vec;

// An axis-aligned bounding box.
typedef struct {
    double min[3], max[3];
} sc_box;

// Returns the vector with those coordinates.
static inline sc_vec sc_vec_of(double x, double y, double z) {
    return (sc_vec){{x, y, z}};
}

// Returns a + b.
static inline sc_vec sc_vec_add(sc_vec a, sc_vec b) {
    return sc_vec_of(a.x + b.x, a.y + b.y, a.z + b.z);
}

// Returns a - b.
static inline sc_vec sc_vec_subtract(sc_vec a, sc_vec b) {
    return sc_vec_of(a.x - b.x, a.y - b.y, a.z - b.z);
}

// Multiplies each coordinate by a factor of its own.
static inline sc_vec sc_vec_multiply(sc_vec a, double x, double y, double z) {
    return sc_vec_of(a.x * x, a.y * y, a.z * z);
}

// Multiplies every coordinate by the same factor.
static inline sc_vec sc_vec_scale(sc_vec a, double factor) {
    return sc_vec_multiply(a, factor, factor, factor);
}

// Returns the square of the length.
static inline double sc_vec_length_squared(sc_vec a) {
    return a.x * a.x + a.y * a.y + a.z * a.z;
}

// Returns the square of the length in x and z alone.
static inline double sc_vec_horizontal_squared(sc_vec a) {
    return a.x * a.x + a.z * a.z;
}

// Returns false if any coordinate is infinite or NaN.
static inline bool sc_vec_is_finite(sc_vec a) {
    return isfinite(a.x) && isfinite(a.y) && isfinite(a.z);
}

// Returns the vector scaled to a length of 1, or zero if it is very short.
static inline sc_vec sc_vec_normalise(sc_vec a) {
    double length = sqrt(sc_vec_length_squared(a));
    return length < 1e-5F ? (sc_vec){0} : sc_vec_of(a.x / length, a.y / length, a.z / length);
}

// Returns the corner of a block that has the lowest coordinates.
static inline sc_vec sc_corner_of(sc_pos pos) {
    return sc_vec_of(pos.x, pos.y, pos.z);
}

// Returns the centre of a block.
static inline sc_vec sc_centre_of(sc_pos pos) {
    return sc_vec_of(pos.x + 0.5, pos.y + 0.5, pos.z + 0.5);
}

// Returns the centre of a block's bottom face, where an entity that is put in the block has its
// feet.
static inline sc_vec sc_bottom_centre_of(sc_pos pos) {
    return sc_vec_of(pos.x + 0.5, pos.y, pos.z + 0.5);
}

// Returns a vector of that length in one of the six directions.
static inline sc_vec sc_vec_toward(sc_direction direction, double length) {
    return sc_vec_scale(sc_corner_of(sc_step((sc_pos){0, 0, 0}, direction)), length);
}

// Returns the block that contains a point.
static inline sc_pos sc_pos_at(sc_vec point) {
    return (sc_pos){sc_floor(point.x), sc_floor(point.y), sc_floor(point.z)};
}

// Returns the box moved by a displacement.
static inline sc_box sc_box_move(sc_box box, sc_vec by) {
    for (int axis = 0; axis < 3; axis++) {
        box.min[axis] += by.at[axis];
        box.max[axis] += by.at[axis];
    }
    return box;
}

// Moves each face outward by the amount for its axis. A negative amount shrinks the box.
static inline sc_box sc_box_grow(sc_box box, double x, double y, double z) {
    return (sc_box){{box.min[0] - x, box.min[1] - y, box.min[2] - z},
                    {box.max[0] + x, box.max[1] + y, box.max[2] + z}};
}

// Moves every face outward by the same margin.
static inline sc_box sc_box_inflate(sc_box box, double margin) {
    return sc_box_grow(box, margin, margin, margin);
}

// Returns the bounds of all that the box passes through on that move (the game's expandTowards).
static inline sc_box sc_box_sweep(sc_box box, sc_vec by) {
    for (int axis = 0; axis < 3; axis++) {
        if (by.at[axis] < 0)
            box.min[axis] += by.at[axis];
        else if (by.at[axis] > 0)
            box.max[axis] += by.at[axis];
    }
    return box;
}

// Returns the smallest box that contains both.
static inline sc_box sc_box_union(sc_box a, sc_box b) {
    for (int axis = 0; axis < 3; axis++) {
        a.min[axis] = MIN(a.min[axis], b.min[axis]);
        a.max[axis] = MAX(a.max[axis], b.max[axis]);
    }
    return a;
}

// Returns the part of one box that lies in another, which it must touch.
static inline sc_box sc_box_within(sc_box box, sc_box bounds) {
    for (int axis = 0; axis < 3; axis++) {
        box.min[axis] = fmax(box.min[axis], bounds.min[axis]);
        box.max[axis] = fmin(box.max[axis], bounds.max[axis]);
    }
    return box;
}

// Returns whether two boxes overlap. Boxes that only touch do not.
static inline bool sc_boxes_intersect(sc_box a, sc_box b) {
    return a.min[0] < b.max[0] && a.max[0] > b.min[0] && a.min[1] < b.max[1] &&
           a.max[1] > b.min[1] && a.min[2] < b.max[2] && a.max[2] > b.min[2];
}

// Returns whether a point is in the box. Its lower faces count as inside, and its upper ones do
// not.
static inline bool sc_box_contains(sc_box box, sc_vec point) {
    return box.min[0] <= point.x && point.x < box.max[0] && box.min[1] <= point.y &&
           point.y < box.max[1] && box.min[2] <= point.z && point.z < box.max[2];
}

// Returns the middle of the box.
static inline sc_vec sc_box_centre(sc_box box) {
    return sc_vec_of(sc_lerp(0.5, box.min[0], box.max[0]), sc_lerp(0.5, box.min[1], box.max[1]),
                     sc_lerp(0.5, box.min[2], box.max[2]));
}

// Returns the unit cube that a block fills.
static inline sc_box sc_box_of_block(sc_pos pos) {
    return sc_box_move((sc_box){{0, 0, 0}, {1, 1, 1}}, sc_corner_of(pos));
}

// Returns a square column in the middle of a block. Its measures are in sixteenths of a block.
static inline sc_box sc_column_box(sc_pos pos, double width, double bottom, double top) {
    double near = (8 - width / 2) / 16, far = (8 + width / 2) / 16;
    return sc_box_move((sc_box){{near, bottom / 16, near}, {far, top / 16, far}},
                       sc_corner_of(pos));
}

// Returns the space that a box of blocks fills.
static inline sc_box sc_block_box_bounds(sc_block_box blocks) {
    return sc_box_union(sc_box_of_block(blocks.low), sc_box_of_block(blocks.high));
}

// Returns the blocks from the one that contains the box's lowest corner to the one that contains
// its highest.
static inline sc_block_box sc_blocks_in(sc_box box) {
    return (sc_block_box){{sc_floor(box.min[0]), sc_floor(box.min[1]), sc_floor(box.min[2])},
                          {sc_floor(box.max[0]), sc_floor(box.max[1]), sc_floor(box.max[2])}};
}
