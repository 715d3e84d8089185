// Leaves keep their distance from the nearest log, and a change spreads by one block each tick. At
// a distance of 7, leaf decay removes them on a random tick, unless they are persistent.
#include "sim/blocks/families.h"

enum { FARTHEST = 7 };

// Returns the distance as the game counts it: 0 for a log, and 1 to 7 for leaves. The index of
// `distance` is one less, so a neighbour's distance is the index that it gives this block.
static int distance_of(const sc_view *view, sc_state state) {
    if (sc_tagged(view, SC_TAG_PREVENTS_NEARBY_LEAF_DECAY, state))
        return 0;
    return sc_family_of(state) == SC_FAMILY_LEAVES ? sc_state_get(state, SC_PROPERTY_DISTANCE) + 1
                                                   : FARTHEST;
}

// No tick is needed if the neighbour is a log and the distance is 1 already.
static sc_state update_shape(sc_view *view, sc_shape_change change) {
    if (distance_of(view, change.neighbour) != 0 ||
        sc_state_get(change.state, SC_PROPERTY_DISTANCE) != 0)
        view->schedule(view, SC_BLOCK_TICKS, change.pos, sc_state_block[change.state], 1);
    return change.state;
}

sc_state sc_leaves_with_distance(sc_view *view, sc_pos pos, sc_state state) {
    int nearest = FARTHEST - 1;
    SC_EACH_SIDE (side) {
        int distance = distance_of(view, sc_view_beside(view, pos, side));
        nearest = MIN(nearest, distance);
    }
    return sc_state_with(state, SC_PROPERTY_DISTANCE, nearest);
}

static void tick(sc_level *level, sc_pos pos, sc_state state) {
    sc_set_block(level, pos, sc_leaves_with_distance(&level->view, pos, state),
                 SC_UPDATE_NEIGHBOURS);
}

const sc_block_rules sc_leaves_rules = {.update_shape = update_shape, .tick = tick};
