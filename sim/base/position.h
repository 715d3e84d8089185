// Block positions, chunk positions and the six directions.
#pragma once

#include "sim/base/list.h"

#include <simctl/chunk.h>

#include <glib.h>

enum {
    // The edge of the world, in x and in z.
    SC_MAX_BLOCK_COORDINATE = 30000000,
    SC_MAX_CHUNK_COORDINATE = SC_MAX_BLOCK_COORDINATE / 16,
    // A save may hold chunks a little past the world's edge. Block coordinates still fit 32 bits.
    SC_MAX_STORED_CHUNK = 1 << 22,
};

// The position of a block (the game's BlockPos).
typedef struct {
    int32_t x, y, z;
} sc_pos;

// A list of block positions.
typedef SC_LIST(sc_pos) sc_positions;

// The directions are in the game's order, in which a direction and its opposite differ only in the
// lowest bit.
typedef enum { SC_DOWN, SC_UP, SC_NORTH, SC_SOUTH, SC_WEST, SC_EAST, SC_DIRECTIONS } sc_direction;

// Returns the direction that points the other way.
static inline sc_direction sc_opposite(sc_direction direction) {
    return (sc_direction)(direction ^ 1U);
}

// Returns north, east, south or west for 0 to 3. Other indices wrap round.
static inline sc_direction sc_horizontal(int index) {
    static const sc_direction clockwise[] = {SC_NORTH, SC_EAST, SC_SOUTH, SC_WEST};
    return clockwise[index & 3];
}

// Visits down, up, north, south, west and east, in that order.
#define SC_EACH_SIDE(side) for (sc_direction side = SC_DOWN; side < SC_DIRECTIONS; side++)

// Visits north, east, south and west, in that order.
#define SC_EACH_HORIZONTAL(side)                                                                   \
    for (sc_direction side = SC_NORTH; side < SC_DIRECTIONS;                                       \
         side = side == SC_WEST ? SC_DIRECTIONS : sc_clockwise(side))

// Returns the adjacent position in that direction.
static inline sc_pos sc_step(sc_pos pos, sc_direction direction) {
    static const sc_pos steps[] = {{0, -1, 0}, {0, 1, 0},  {0, 0, -1},
                                   {0, 0, 1},  {-1, 0, 0}, {1, 0, 0}};
    return (sc_pos){pos.x + steps[direction].x, pos.y + steps[direction].y,
                    pos.z + steps[direction].z};
}

// Returns the position `count` blocks away in that direction.
static inline sc_pos sc_step_by(sc_pos pos, sc_direction direction, int32_t count) {
    sc_pos step = sc_step((sc_pos){0, 0, 0}, direction);
    return (sc_pos){pos.x + step.x * count, pos.y + step.y * count, pos.z + step.z * count};
}

// Returns the position one block higher.
static inline sc_pos sc_above(sc_pos pos) {
    return sc_step(pos, SC_UP);
}

// Returns the position one block lower.
static inline sc_pos sc_below(sc_pos pos) {
    return sc_step(pos, SC_DOWN);
}

// Returns a + b.
static inline sc_pos sc_pos_add(sc_pos a, sc_pos b) {
    return (sc_pos){a.x + b.x, a.y + b.y, a.z + b.z};
}

// Returns a - b.
static inline sc_pos sc_pos_subtract(sc_pos a, sc_pos b) {
    return (sc_pos){a.x - b.x, a.y - b.y, a.z - b.z};
}

// Returns whether two positions are the same.
static inline bool sc_pos_equal(sc_pos a, sc_pos b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

// Returns false for up and down.
static inline bool sc_is_horizontal(sc_direction direction) {
    return direction >= SC_NORTH;
}

// Returns whether two directions are equal or opposite.
static inline bool sc_same_axis(sc_direction a, sc_direction b) {
    return a / 2 == b / 2;
}

// Turns a direction a quarter turn clockwise, seen from above. Up and down stay as they are.
static inline sc_direction sc_clockwise(sc_direction direction) {
    static const sc_direction turned[] = {SC_DOWN, SC_UP, SC_EAST, SC_WEST, SC_NORTH, SC_SOUTH};
    return turned[direction];
}

// Undoes sc_clockwise.
static inline sc_direction sc_anticlockwise(sc_direction direction) {
    return sc_is_horizontal(direction) ? sc_opposite(sc_clockwise(direction)) : direction;
}

// Returns 0, 1 or 2 for a direction along x, y or z.
static inline int sc_axis_of(sc_direction direction) {
    return (int)(direction / 2 + 1) % 3;
}

// Returns 1 for up, south and east, where the coordinate grows, and -1 for the others.
static inline int sc_sign_of(sc_direction direction) {
    return direction & 1 ? 1 : -1;
}

// The names that the game gives the directions.
extern const char *const sc_direction_names[SC_DIRECTIONS];

// A box of blocks, with both corners included (the game's BoundingBox).
typedef struct {
    sc_pos low, high;
} sc_block_box;

// Returns the box that has those two opposite corners, in either order.
static inline sc_block_box sc_block_box_between(sc_pos a, sc_pos b) {
    return (sc_block_box){{MIN(a.x, b.x), MIN(a.y, b.y), MIN(a.z, b.z)},
                          {MAX(a.x, b.x), MAX(a.y, b.y), MAX(a.z, b.z)}};
}

// Returns the smallest box that holds a box and a position.
static inline sc_block_box sc_block_box_with(sc_block_box box, sc_pos pos) {
    return (sc_block_box){sc_block_box_between(box.low, pos).low,
                          sc_block_box_between(box.high, pos).high};
}

// Moves every face outward by `margin` blocks.
static inline sc_block_box sc_block_box_grow(sc_block_box box, int32_t margin) {
    sc_pos by = {margin, margin, margin};
    return (sc_block_box){sc_pos_subtract(box.low, by), sc_pos_add(box.high, by)};
}

// Returns whether the position is inside the box.
static inline bool sc_block_box_contains(sc_block_box box, sc_pos pos) {
    return pos.x >= box.low.x && pos.x <= box.high.x && pos.y >= box.low.y && pos.y <= box.high.y &&
           pos.z >= box.low.z && pos.z <= box.high.z;
}

// Counts the blocks, as a double, since the whole world's count would not fit 64 bits.
static inline double sc_block_box_volume(sc_block_box box) {
    return (box.high.x + 1.0 - box.low.x) * (box.high.y + 1.0 - box.low.y) *
           (box.high.z + 1.0 - box.low.z);
}

// Returns the position that SC_EACH_POS visits after `pos`.
static inline sc_pos sc_block_box_next(sc_block_box box, sc_pos pos) {
    if (pos.x < box.high.x)
        return (sc_pos){pos.x + 1, pos.y, pos.z};
    return pos.y < box.high.y ? (sc_pos){box.low.x, pos.y + 1, pos.z}
                              : (sc_pos){box.low.x, box.low.y, pos.z + 1};
}

// Visits each position as the game does: z outermost, then y, x fastest.
#define SC_EACH_POS(pos, box)                                                                      \
    for (sc_pos pos = (box).low; pos.z <= (box).high.z; pos = sc_block_box_next(box, pos))

// Returns the chunk that contains a block.
static inline sc_chunk_pos sc_chunk_of(sc_pos pos) {
    return (sc_chunk_pos){pos.x >> 4, pos.z >> 4};
}

// Returns whether two chunk positions are the same.
static inline bool sc_chunk_pos_equal(sc_chunk_pos a, sc_chunk_pos b) {
    return a.x == b.x && a.z == b.z;
}

// Orders chunks by x and then by z, which is the order of every listing of chunks.
static inline int sc_chunk_pos_compare(sc_chunk_pos a, sc_chunk_pos b) {
    return a.x != b.x ? SC_COMPARE(a.x, b.x) : SC_COMPARE(a.z, b.z);
}

// Returns whether the chunk is inside the area, whose corners are included.
static inline bool sc_area_contains(sc_area area, sc_chunk_pos pos) {
    return pos.x >= area.min.x && pos.x <= area.max.x && pos.z >= area.min.z && pos.z <= area.max.z;
}

// Returns the square of chunks that are at most `radius` from the centre.
static inline sc_area sc_area_around(sc_chunk_pos center, int32_t radius) {
    return (sc_area){{center.x - radius, center.z - radius},
                     {center.x + radius, center.z + radius}};
}

// Returns the smallest area that contains both the area and the chunk.
static inline sc_area sc_area_with(sc_area area, sc_chunk_pos pos) {
    return (sc_area){{MIN(area.min.x, pos.x), MIN(area.min.z, pos.z)},
                     {MAX(area.max.x, pos.x), MAX(area.max.z, pos.z)}};
}

// Returns whether a save or a corpus may hold a chunk at that position.
static inline bool sc_chunk_pos_storable(sc_chunk_pos pos) {
    return sc_area_contains(sc_area_around((sc_chunk_pos){0, 0}, SC_MAX_STORED_CHUNK), pos);
}

// Counts the chunks in an area. One whose corners have crossed has none.
static inline int64_t sc_area_chunks(sc_area area) {
    return MAX((int64_t)area.max.x - area.min.x + 1, 0) *
           MAX((int64_t)area.max.z - area.min.z + 1, 0);
}

// Creates a hash table keyed by pointers to sc_chunk_pos. It does not own its keys, which usually
// point into the values.
GHashTable *sc_chunk_table_create(GDestroyNotify free_value);
