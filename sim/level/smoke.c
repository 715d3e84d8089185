// Unverified: no capture of the game checks how far smoke reaches.
#include "sim/level/smoke.h"

#include "sim/level/reads.h"

enum { REACH = 5 };

static bool is_lit_campfire(sc_level *level, sc_pos pos) {
    sc_state state = sc_get_block(level, pos);
    return sc_tagged(&level->view, SC_TAG_CAMPFIRES, state) &&
           sc_state_test(state, SC_PROPERTY_LIT);
}

// Smoke rises in a column that is a quarter of a block wide.
static bool stops_smoke(sc_state state) {
    sc_shape shape = sc_shapes[sc_state_collision[state]];
    for (int i = 0; i < shape.box_count; i++)
        if (sc_boxes_intersect(sc_boxes[shape.first_box + i],
                               (sc_box){{0.375, 0, 0.375}, {0.625, 1, 0.625}}))
            return true;
    return false;
}

// It still passes through a block that lies right on top of the campfire.
bool sc_is_smokey(sc_level *level, sc_pos pos) {
    for (int depth = 1; depth <= REACH; depth++) {
        pos = sc_below(pos);
        if (is_lit_campfire(level, pos))
            return true;
        if (stops_smoke(sc_get_block(level, pos)))
            return is_lit_campfire(level, sc_below(pos));
    }
    return false;
}
