#include "worldgen/structures/built/doorways.h"

enum { COVER_BELOW_SEA = 10 };

sc_doorway sc_doorway_in(sc_block_box box, sc_direction side, int32_t along, int32_t up) {
    sc_pos wall = sc_step(sc_runs_backward(side) ? box.low : box.high, side);
    sc_pos foot = sc_runs_along_z(side) ? (sc_pos){box.low.x + along, box.low.y + up, wall.z}
                                        : (sc_pos){wall.x, box.low.y + up, box.low.z + along};
    return (sc_doorway){foot, side};
}

sc_block_box sc_box_beyond(sc_doorway doorway, int32_t across, int32_t up, sc_pos size) {
    sc_direction right = sc_toward(doorway.heading, SC_RIGHT);
    sc_pos near = sc_step_by(sc_step_by(doorway.foot, SC_DOWN, up), right, -across);
    sc_pos far = sc_step_by(sc_step_by(near, right, size.x - 1), doorway.heading, size.z - 1);
    return sc_block_box_between(near, sc_step_by(far, SC_UP, size.y - 1));
}

const sc_structure_piece *sc_find_colliding_piece(const sc_layout *layout, sc_block_box box) {
    const sc_structure_start *start = layout->start;
    for (size_t i = 0; i < start->pieces.count; i++)
        if (sc_block_boxes_intersect(start->pieces.items[i]->box, box))
            return start->pieces.items[i];
    return NULL;
}

bool sc_doorway_within(const sc_layout *layout, sc_doorway doorway, int32_t blocks) {
    sc_pos away = sc_pos_subtract(doorway.foot, layout->start->pieces.items[0]->box.low);
    return ABS(away.x) <= blocks && ABS(away.z) <= blocks;
}

void sc_raise_pieces(sc_layout *layout, int32_t blocks) {
    for (size_t i = 0; i < layout->start->pieces.count; i++) {
        sc_structure_piece *piece = layout->start->pieces.items[i];
        piece->box = sc_block_box_move(piece->box, (sc_pos){0, blocks, 0});
    }
}

int32_t sc_draw_rise_below_sea_level(sc_layout *layout) {
    sc_block_box whole = sc_pieces_box(layout->start);
    int32_t top = layout->terrain.min_y + 1 + sc_block_box_size(whole).y;
    int32_t slack = layout->sea_level - COVER_BELOW_SEA - top;
    if (slack > 0)
        top += sc_random_below(&layout->random, slack);
    return top - whole.high.y;
}

void sc_shuffle_bytes(uint8_t *items, int count, sc_random *random) {
    for (int left = count; left > 1; left--) {
        int32_t chosen = sc_random_below(random, left);
        uint8_t item = items[chosen];
        items[chosen] = items[left - 1];
        items[left - 1] = item;
    }
}
