// Points and boxes in doubles. The order of each function's operations is the game's.
#pragma once

#include "sim/base/java.h"
#include "sim/base/position.h"

enum { SC_X, SC_Y, SC_Z };

// Lengths below this count as nothing in collisions.
#define SC_EPSILON 1e-7

typedef union {
    double at[3];
    struct {
        double x, y, z;
    };
} sc_vec;

typedef struct {
    double min[3], max[3];
} sc_box;

static inline sc_vec sc_vec_of(double x, double y, double z) {
    return (sc_vec){{x, y, z}};
}

static inline sc_vec sc_vec_add(sc_vec a, sc_vec b) {
    return sc_vec_of(a.x + b.x, a.y + b.y, a.z + b.z);
}

static inline sc_vec sc_vec_subtract(sc_vec a, sc_vec b) {
    return sc_vec_of(a.x - b.x, a.y - b.y, a.z - b.z);
}

static inline sc_vec sc_vec_multiply(sc_vec a, double x, double y, double z) {
    return sc_vec_of(a.x * x, a.y * y, a.z * z);
}

static inline sc_vec sc_vec_scale(sc_vec a, double factor) {
    return sc_vec_multiply(a, factor, factor, factor);
}

static inline double sc_vec_square(sc_vec a) {
    return a.x * a.x + a.y * a.y + a.z * a.z;
}

static inline double sc_vec_level_square(sc_vec a) {
    return a.x * a.x + a.z * a.z;
}

static inline bool sc_vec_is_finite(sc_vec a) {
    return isfinite(a.x) && isfinite(a.y) && isfinite(a.z);
}

// Nothing, if it is very short.
static inline sc_vec sc_vec_unit(sc_vec a) {
    double length = sqrt(sc_vec_square(a));
    return length < 1e-5F ? (sc_vec){0} : sc_vec_of(a.x / length, a.y / length, a.z / length);
}

static inline sc_vec sc_corner_of(sc_pos pos) {
    return sc_vec_of(pos.x, pos.y, pos.z);
}

static inline sc_vec sc_middle_of(sc_pos pos) {
    return sc_vec_of(pos.x + 0.5, pos.y + 0.5, pos.z + 0.5);
}

static inline sc_vec sc_floor_of(sc_pos pos) {
    return sc_vec_of(pos.x + 0.5, pos.y, pos.z + 0.5);
}

static inline sc_vec sc_vec_toward(sc_direction direction, double length) {
    return sc_vec_scale(sc_corner_of(sc_step((sc_pos){0, 0, 0}, direction)), length);
}

static inline sc_pos sc_pos_at(sc_vec point) {
    return (sc_pos){sc_floor(point.x), sc_floor(point.y), sc_floor(point.z)};
}

static inline sc_box sc_box_move(sc_box box, sc_vec by) {
    for (int axis = 0; axis < 3; axis++) {
        box.min[axis] += by.at[axis];
        box.max[axis] += by.at[axis];
    }
    return box;
}

static inline sc_box sc_box_grow(sc_box box, double x, double y, double z) {
    return (sc_box){{box.min[0] - x, box.min[1] - y, box.min[2] - z},
                    {box.max[0] + x, box.max[1] + y, box.max[2] + z}};
}

static inline sc_box sc_box_inflate(sc_box box, double margin) {
    return sc_box_grow(box, margin, margin, margin);
}

// All that the box passes through on that move.
static inline sc_box sc_box_sweep(sc_box box, sc_vec by) {
    for (int axis = 0; axis < 3; axis++) {
        if (by.at[axis] < 0)
            box.min[axis] += by.at[axis];
        else if (by.at[axis] > 0)
            box.max[axis] += by.at[axis];
    }
    return box;
}

static inline sc_box sc_box_union(sc_box a, sc_box b) {
    for (int axis = 0; axis < 3; axis++) {
        a.min[axis] = MIN(a.min[axis], b.min[axis]);
        a.max[axis] = MAX(a.max[axis], b.max[axis]);
    }
    return a;
}

// Touching is not meeting.
static inline bool sc_boxes_meet(sc_box a, sc_box b) {
    return a.min[0] < b.max[0] && a.max[0] > b.min[0] && a.min[1] < b.max[1] &&
           a.max[1] > b.min[1] && a.min[2] < b.max[2] && a.max[2] > b.min[2];
}

static inline sc_box sc_box_of_block(sc_pos pos) {
    return sc_box_move((sc_box){{0, 0, 0}, {1, 1, 1}}, sc_corner_of(pos));
}

// A box standing in the middle of a block, measured in sixteenths.
static inline sc_box sc_column_box(sc_pos pos, double width, double bottom, double top) {
    double near = (8 - width / 2) / 16, far = (8 + width / 2) / 16;
    return sc_box_move((sc_box){{near, bottom / 16, near}, {far, top / 16, far}},
                       sc_corner_of(pos));
}

static inline sc_box sc_block_box_bounds(sc_block_box region) {
    return sc_box_union(sc_box_of_block(region.low), sc_box_of_block(region.high));
}

static inline sc_block_box sc_blocks_in(sc_box box) {
    return (sc_block_box){{sc_floor(box.min[0]), sc_floor(box.min[1]), sc_floor(box.min[2])},
                          {sc_floor(box.max[0]), sc_floor(box.max[1]), sc_floor(box.max[2])}};
}
