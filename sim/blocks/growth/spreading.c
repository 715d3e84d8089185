// Grass spread: grass blocks and mycelium spread to dirt nearby, and turn into dirt when they are
// covered. Nylium only turns back into netherrack.
#include "sim/blocks/growth/growth.h"
#include "sim/data/light_traits.h"

// Whether the block above lets no light through to this one.
static bool is_covered(sc_level *level, sc_pos pos, sc_state state) {
    sc_state above = sc_get_beside(level, pos, SC_UP);
    return sc_state_light[above].dampening == SC_FULL_LIGHT ||
           sc_light_is_occluded(state, SC_UP, above);
}

// One layer of snow does no harm, but a full block of fluid does.
static bool can_be_grass(sc_level *level, sc_pos pos, sc_state state) {
    sc_state above = sc_get_beside(level, pos, SC_UP);
    return above == sc_default_state(SC_BLOCK_SNOW) ||
           (sc_state_fluid[above].amount < 8 && !is_covered(level, pos, state));
}

static int32_t offset(sc_level *level, int32_t choices, int32_t lowest) {
    return lowest + sc_random_below(&level->random, choices);
}

void sc_spread_grass(sc_level *level, sc_pos pos, sc_state state) {
    if (!can_be_grass(level, pos, state)) {
        sc_set_block(level, pos, sc_default_state(SC_BLOCK_DIRT), SC_UPDATE_NEIGHBOURS);
        return;
    }
    if (sc_local_brightness(level, sc_above(pos)) < SC_GROWING_LIGHT)
        return;
    // Each of four tries picks a block up to one away sideways, from three below to one above.
    for (int i = 0; i < 4; i++) {
        sc_pos target = pos;
        target.x += offset(level, 3, -1);
        target.y += offset(level, 5, -3);
        target.z += offset(level, 3, -1);
        if (!sc_state_is(sc_get_block(level, target), SC_BLOCK_DIRT))
            continue;
        sc_state above = sc_get_beside(level, target, SC_UP);
        if (can_be_grass(level, target, state) && sc_state_fluid[above].kind != SC_WATER)
            sc_set_block(level, target,
                         sc_state_with_flag(state, SC_PROPERTY_SNOWY,
                                            sc_tagged(&level->view, SC_TAG_SNOW, above)),
                         SC_UPDATE_NEIGHBOURS);
    }
}

void sc_decay_nylium(sc_level *level, sc_pos pos, sc_state state) {
    if (is_covered(level, pos, state))
        sc_set_block(level, pos, sc_default_state(SC_BLOCK_NETHERRACK), SC_UPDATE_NEIGHBOURS);
}
