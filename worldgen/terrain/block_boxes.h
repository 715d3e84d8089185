// Operations on block boxes (the game's BoundingBox) that structures need. Both corners of a box
// are inside it.
#pragma once

#include "sim/base/position.h"

// Returns whether two boxes share a column, whatever their heights.
static inline bool sc_block_boxes_intersect_xz(sc_block_box a, sc_block_box b) {
    return a.high.x >= b.low.x && a.low.x <= b.high.x && a.high.z >= b.low.z && a.low.z <= b.high.z;
}

// Returns whether two boxes share a block.
static inline bool sc_block_boxes_intersect(sc_block_box a, sc_block_box b) {
    return sc_block_boxes_intersect_xz(a, b) && a.high.y >= b.low.y && a.low.y <= b.high.y;
}

// Returns the box moved by an offset.
static inline sc_block_box sc_block_box_move(sc_block_box box, sc_pos by) {
    return (sc_block_box){sc_pos_add(box.low, by), sc_pos_add(box.high, by)};
}

// Returns the smallest box that holds both.
static inline sc_block_box sc_block_box_union(sc_block_box a, sc_block_box b) {
    return (sc_block_box){sc_block_box_between(a.low, b.low).low,
                          sc_block_box_between(a.high, b.high).high};
}

// Returns the number of blocks along each axis.
static inline sc_pos sc_block_box_size(sc_block_box box) {
    return sc_pos_add(sc_pos_subtract(box.high, box.low), (sc_pos){1, 1, 1});
}

// Returns the middle block. Along an axis of even length it is the higher of the middle two.
static inline sc_pos sc_block_box_centre(sc_block_box box) {
    sc_pos size = sc_block_box_size(box);
    return sc_pos_add(box.low, (sc_pos){size.x / 2, size.y / 2, size.z / 2});
}

// Returns a chunk's blocks from `low_y` to `high_y`.
static inline sc_block_box sc_chunk_block_box(sc_chunk_pos chunk, int32_t low_y, int32_t high_y) {
    return (sc_block_box){{chunk.x * 16, low_y, chunk.z * 16},
                          {chunk.x * 16 + 15, high_y, chunk.z * 16 + 15}};
}
