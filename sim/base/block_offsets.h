// Offsets and distances between block positions.
#pragma once

#include "sim/base/position.h"

#include <glib.h>

// The position moved by that much along each axis.
static inline sc_pos sc_offset(sc_pos pos, int32_t x, int32_t y, int32_t z) {
    return (sc_pos){pos.x + x, pos.y + y, pos.z + z};
}

// The Manhattan distance between two blocks.
static inline int32_t sc_manhattan(sc_pos a, sc_pos b) {
    return ABS(a.x - b.x) + ABS(a.y - b.y) + ABS(a.z - b.z);
}

// The square of the straight distance between two blocks, which must be near each other.
static inline int32_t sc_square_distance(sc_pos a, sc_pos b) {
    sc_pos apart = sc_pos_subtract(a, b);
    return apart.x * apart.x + apart.y * apart.y + apart.z * apart.z;
}

// The box that reaches that far from `centre`, both ways along each axis.
static inline sc_block_box sc_block_box_around(sc_pos centre, int32_t x, int32_t y, int32_t z) {
    return (sc_block_box){sc_offset(centre, -x, -y, -z), sc_offset(centre, x, y, z)};
}

// The position in the same column at another y.
static inline sc_pos sc_at_height(sc_pos pos, int32_t y) {
    return (sc_pos){pos.x, y, pos.z};
}
