#include "goldens/saves/order/likely_ticked.h"

#include "goldens/saves/tile_blocks.h"

static bool is_flowing(sc_state state) {
    return sc_family_of(state) == SC_FAMILY_LIQUID && !sc_state_fluid[state].source;
}

static bool lengthens(sc_state state) {
    sc_family family = sc_family_of(state);
    return family == SC_FAMILY_GROWING_PLANT || family == SC_FAMILY_STALK ||
           family == SC_FAMILY_VINE || family == SC_FAMILY_SPELEOTHEM;
}

static bool is_grass_or_dirt(sc_state state) {
    return sc_state_is(state, SC_BLOCK_GRASS_BLOCK) || sc_state_is(state, SC_BLOCK_DIRT);
}

// Far leaves decay, mushrooms in the light break, and sand and gravel fall.
static bool often_vanishes(sc_state state) {
    enum { FAR_LEAVES = 5 }; // the index of distance 6
    if (sc_family_of(state) == SC_FAMILY_LEAVES)
        return sc_state_get(state, SC_PROPERTY_DISTANCE) >= FAR_LEAVES;
    return sc_state_is(state, SC_BLOCK_BROWN_MUSHROOM) ||
           sc_state_is(state, SC_BLOCK_RED_MUSHROOM) || sc_family_of(state) == SC_FAMILY_FALLING;
}

bool sc_is_likely_ticked(sc_state generated, sc_state saved) {
    if (sc_state_block[generated] == sc_state_block[saved])
        return sc_family_of(saved) == SC_FAMILY_LEAVES || !sc_state_has(saved, SC_IS_REPLACEABLE) ||
               sc_is_empty_block(saved);
    if (is_flowing(saved))
        return !sc_state_has(generated, SC_BLOCKS_MOTION);
    if (sc_is_empty_block(saved))
        return sc_is_empty_block(generated) || often_vanishes(generated);
    if (lengthens(saved))
        return sc_is_empty_block(generated) || lengthens(generated);
    return is_grass_or_dirt(generated) && is_grass_or_dirt(saved);
}
