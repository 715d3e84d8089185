// Boxes of blocks, as structures measure them.
#pragma once

#include "sim/base/position.h"

static inline bool sc_block_boxes_intersect_xz(sc_block_box a, sc_block_box b) {
    return a.high.x >= b.low.x && a.low.x <= b.high.x && a.high.z >= b.low.z && a.low.z <= b.high.z;
}

static inline bool sc_block_boxes_intersect(sc_block_box a, sc_block_box b) {
    return sc_block_boxes_intersect_xz(a, b) && a.high.y >= b.low.y && a.low.y <= b.high.y;
}

static inline sc_block_box sc_block_box_move(sc_block_box region, sc_pos by) {
    return (sc_block_box){sc_pos_add(region.low, by), sc_pos_add(region.high, by)};
}

static inline sc_block_box sc_block_box_union(sc_block_box a, sc_block_box b) {
    return (sc_block_box){sc_block_box_between(a.low, b.low).low,
                          sc_block_box_between(a.high, b.high).high};
}

static inline sc_pos sc_block_box_size(sc_block_box region) {
    return sc_pos_add(sc_pos_subtract(region.high, region.low), (sc_pos){1, 1, 1});
}

static inline sc_pos sc_block_box_centre(sc_block_box region) {
    sc_pos size = sc_block_box_size(region);
    return sc_pos_add(region.low, (sc_pos){size.x / 2, size.y / 2, size.z / 2});
}

static inline sc_block_box sc_chunk_block_box(sc_chunk_pos chunk, int32_t low_y, int32_t high_y) {
    return (sc_block_box){{chunk.x * 16, low_y, chunk.z * 16},
                          {chunk.x * 16 + 15, high_y, chunk.z * 16 + 15}};
}
