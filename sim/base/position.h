// Block positions, chunk positions and the six directions.
#pragma once

#include "sim/base/list.h"

#include <simctl/chunk.h>

#include <glib.h>

enum {
    SC_MAX_BLOCK_COORDINATE = 30000000,
    SC_MAX_CHUNK_COORDINATE = SC_MAX_BLOCK_COORDINATE / 16,
    // A save may hold chunks a little past the world's edge. Block coordinates still fit 32 bits.
    SC_MAX_STORED_CHUNK = 1 << 22,
};

typedef struct {
    int32_t x, y, z;
} sc_pos;

typedef SC_LIST(sc_pos) sc_positions;

// In the game's order, so that a direction and its opposite differ in the lowest bit.
typedef enum { SC_DOWN, SC_UP, SC_NORTH, SC_SOUTH, SC_WEST, SC_EAST, SC_DIRECTIONS } sc_direction;

static inline sc_direction sc_opposite(sc_direction direction) {
    return (sc_direction)(direction ^ 1U);
}

// North, east, south, west for 0 to 3.
static inline sc_direction sc_horizontal(int index) {
    static const sc_direction clockwise[] = {SC_NORTH, SC_EAST, SC_SOUTH, SC_WEST};
    return clockwise[index & 3];
}

#define SC_EACH_SIDE(side) for (sc_direction side = SC_DOWN; side < SC_DIRECTIONS; side++)

// North, east, south, west.
#define SC_EACH_HORIZONTAL(side)                                                                   \
    for (sc_direction side = SC_NORTH; side < SC_DIRECTIONS;                                       \
         side = side == SC_WEST ? SC_DIRECTIONS : sc_clockwise(side))

static inline sc_pos sc_step(sc_pos pos, sc_direction direction) {
    static const sc_pos steps[] = {{0, -1, 0}, {0, 1, 0},  {0, 0, -1},
                                   {0, 0, 1},  {-1, 0, 0}, {1, 0, 0}};
    return (sc_pos){pos.x + steps[direction].x, pos.y + steps[direction].y,
                    pos.z + steps[direction].z};
}

static inline sc_pos sc_step_by(sc_pos pos, sc_direction direction, int32_t count) {
    sc_pos step = sc_step((sc_pos){0, 0, 0}, direction);
    return (sc_pos){pos.x + step.x * count, pos.y + step.y * count, pos.z + step.z * count};
}

static inline sc_pos sc_above(sc_pos pos) {
    return sc_step(pos, SC_UP);
}

static inline sc_pos sc_below(sc_pos pos) {
    return sc_step(pos, SC_DOWN);
}

static inline sc_pos sc_pos_add(sc_pos a, sc_pos b) {
    return (sc_pos){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline sc_pos sc_pos_subtract(sc_pos a, sc_pos b) {
    return (sc_pos){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline bool sc_pos_equal(sc_pos a, sc_pos b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

static inline bool sc_is_horizontal(sc_direction direction) {
    return direction >= SC_NORTH;
}

static inline bool sc_same_axis(sc_direction a, sc_direction b) {
    return a / 2 == b / 2;
}

// Seen from above. Up and down stay as they are.
static inline sc_direction sc_clockwise(sc_direction direction) {
    static const sc_direction turned[] = {SC_DOWN, SC_UP, SC_EAST, SC_WEST, SC_NORTH, SC_SOUTH};
    return turned[direction];
}

static inline sc_direction sc_anticlockwise(sc_direction direction) {
    return sc_is_horizontal(direction) ? sc_opposite(sc_clockwise(direction)) : direction;
}

// 0, 1 or 2 for x, y or z.
static inline int sc_axis_of(sc_direction direction) {
    return (int)(direction / 2 + 1) % 3;
}

static inline int sc_sign_of(sc_direction direction) {
    return direction & 1 ? 1 : -1;
}

extern const char *const sc_direction_names[SC_DIRECTIONS];

// A box of blocks, with both corners included.
typedef struct {
    sc_pos low, high;
} sc_block_box;

static inline sc_block_box sc_block_box_between(sc_pos a, sc_pos b) {
    return (sc_block_box){{MIN(a.x, b.x), MIN(a.y, b.y), MIN(a.z, b.z)},
                          {MAX(a.x, b.x), MAX(a.y, b.y), MAX(a.z, b.z)}};
}

static inline sc_block_box sc_block_box_grow(sc_block_box region, int32_t margin) {
    sc_pos by = {margin, margin, margin};
    return (sc_block_box){sc_pos_subtract(region.low, by), sc_pos_add(region.high, by)};
}

static inline bool sc_block_box_holds(sc_block_box region, sc_pos pos) {
    return pos.x >= region.low.x && pos.x <= region.high.x && pos.y >= region.low.y &&
           pos.y <= region.high.y && pos.z >= region.low.z && pos.z <= region.high.z;
}

// A double, since the whole world's would not fit 64 bits.
static inline double sc_block_box_volume(sc_block_box region) {
    return (region.high.x + 1.0 - region.low.x) * (region.high.y + 1.0 - region.low.y) *
           (region.high.z + 1.0 - region.low.z);
}

static inline sc_pos sc_block_box_next(sc_block_box region, sc_pos pos) {
    if (pos.x < region.high.x)
        return (sc_pos){pos.x + 1, pos.y, pos.z};
    return pos.y < region.high.y ? (sc_pos){region.low.x, pos.y + 1, pos.z}
                                 : (sc_pos){region.low.x, region.low.y, pos.z + 1};
}

// Visits each position as the game does: z outermost, then y, x fastest.
#define SC_EACH_POS(pos, region)                                                                   \
    for (sc_pos pos = (region).low; pos.z <= (region).high.z; pos = sc_block_box_next(region, pos))

static inline sc_chunk_pos sc_chunk_of(sc_pos pos) {
    return (sc_chunk_pos){pos.x >> 4, pos.z >> 4};
}

static inline bool sc_chunk_pos_equal(sc_chunk_pos a, sc_chunk_pos b) {
    return a.x == b.x && a.z == b.z;
}

// x outer, z inner: the order of every listing of chunks.
static inline int sc_chunk_pos_compare(sc_chunk_pos a, sc_chunk_pos b) {
    return a.x != b.x ? (a.x > b.x) - (a.x < b.x) : (a.z > b.z) - (a.z < b.z);
}

static inline bool sc_area_holds(sc_area area, sc_chunk_pos pos) {
    return pos.x >= area.min.x && pos.x <= area.max.x && pos.z >= area.min.z && pos.z <= area.max.z;
}

static inline sc_area sc_area_around(sc_chunk_pos center, int32_t radius) {
    return (sc_area){{center.x - radius, center.z - radius},
                     {center.x + radius, center.z + radius}};
}

// The smallest area that holds both.
static inline sc_area sc_area_with(sc_area area, sc_chunk_pos pos) {
    return (sc_area){{MIN(area.min.x, pos.x), MIN(area.min.z, pos.z)},
                     {MAX(area.max.x, pos.x), MAX(area.max.z, pos.z)}};
}

static inline bool sc_chunk_pos_storable(sc_chunk_pos pos) {
    return sc_area_holds(sc_area_around((sc_chunk_pos){0, 0}, SC_MAX_STORED_CHUNK), pos);
}

// 0 if the corners have crossed.
static inline int64_t sc_area_chunks(sc_area area) {
    return MAX((int64_t)area.max.x - area.min.x + 1, 0) *
           MAX((int64_t)area.max.z - area.min.z + 1, 0);
}

// A table keyed by pointers to sc_chunk_pos, which the values usually hold.
GHashTable *sc_chunk_table_create(GDestroyNotify free_value);
