// What takes over the blocks around it: grass, mycelium, mushrooms and amethyst.
#include "sim/blocks/growth/growth.h"
#include "sim/data/light_traits.h"

static bool is_smothered(sc_level *level, sc_pos pos, sc_state state) {
    sc_state above = sc_get_beside(level, pos, SC_UP);
    return sc_state_light[above].dampening == SC_FULL_LIGHT ||
           sc_light_is_sealed(state, SC_UP, above);
}

static bool can_be_grass(sc_level *level, sc_pos pos, sc_state state) {
    sc_state above = sc_get_beside(level, pos, SC_UP);
    return above == sc_default_state(SC_BLOCK_SNOW) ||
           (sc_state_fluid[above].amount < 8 && !is_smothered(level, pos, state));
}

static int32_t offset(sc_level *level, int32_t choices, int32_t lowest) {
    return lowest + sc_random_below(&level->random, choices);
}

void sc_spread_grass(sc_level *level, sc_pos pos, sc_state state) {
    if (!can_be_grass(level, pos, state)) {
        sc_set_block(level, pos, sc_default_state(SC_BLOCK_DIRT), SC_TELL_NEIGHBOURS);
        return;
    }
    for (int tries = sc_local_brightness(level, sc_above(pos)) >= SC_GROWING_LIGHT ? 4 : 0;
         tries > 0; tries--) {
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
                         SC_TELL_NEIGHBOURS);
    }
}

void sc_cover_nylium(sc_level *level, sc_pos pos, sc_state state) {
    if (is_smothered(level, pos, state))
        sc_set_block(level, pos, sc_default_state(SC_BLOCK_NETHERRACK), SC_TELL_NEIGHBOURS);
}

static sc_pos wander(sc_level *level, sc_pos pos) {
    pos.x += offset(level, 3, -1);
    pos.y += offset(level, 2, 0);
    pos.y -= offset(level, 2, 0);
    pos.z += offset(level, 3, -1);
    return pos;
}

// It walks up to four steps over ground that suits it, and is planted a step further.
void sc_spread_mushroom(sc_level *level, sc_pos pos, sc_state state) {
    if (!sc_one_in(level, 25))
        return;
    sc_block_box around = {{pos.x - 4, pos.y - 1, pos.z - 4}, {pos.x + 4, pos.y + 1, pos.z + 4}};
    int count = 0;
    SC_EACH_POS (each, around) {
        count += sc_get_block(level, each) == state;
    }
    for (int step = 0; step <= 4 && count < 5; step++) {
        sc_pos next = wander(level, pos);
        bool suits = sc_is_air_at(level, next) && sc_can_survive(level, next, state);
        if (suits && step == 4)
            sc_set_block(level, next, state, 0);
        pos = suits ? next : pos;
    }
}

void sc_bud_amethyst(sc_level *level, sc_pos pos, sc_state state) {
    static const sc_block sizes[] = {SC_BLOCK_SMALL_AMETHYST_BUD, SC_BLOCK_MEDIUM_AMETHYST_BUD,
                                     SC_BLOCK_LARGE_AMETHYST_BUD, SC_BLOCK_AMETHYST_CLUSTER};
    if (!sc_one_in(level, 5))
        return;
    sc_direction side = (sc_direction)sc_random_below(&level->random, SC_DIRECTIONS);
    sc_state old = sc_get_beside(level, pos, side);
    bool is_open = sc_state_has(old, SC_IS_AIR) ||
                   (sc_state_is(old, SC_BLOCK_WATER) && sc_state_fluid[old].amount == 8);
    for (size_t size = 0; size < G_N_ELEMENTS(sizes); size++)
        if (size == 0 ? is_open : sc_state_is(old, sizes[size - 1]) && sc_facing(old) == side)
            sc_set_block(level, sc_step(pos, side),
                         sc_state_with_flag(sc_state_facing(sc_default_state(sizes[size]), side),
                                            SC_PROPERTY_WATERLOGGED, sc_state_fluid[old].source),
                         SC_TELL_NEIGHBOURS);
}
