// On one random tick in five, budding amethyst starts a bud on a random side, or enlarges the bud
// that is there.
#include "sim/blocks/growth/growth.h"

void sc_grow_amethyst_bud(sc_level *level, sc_pos pos, sc_state state) {
    static const sc_block sizes[] = {SC_BLOCK_SMALL_AMETHYST_BUD, SC_BLOCK_MEDIUM_AMETHYST_BUD,
                                     SC_BLOCK_LARGE_AMETHYST_BUD, SC_BLOCK_AMETHYST_CLUSTER};
    if (!sc_one_in(level, 5))
        return;
    sc_direction side = (sc_direction)sc_random_below(&level->random, SC_DIRECTIONS);
    sc_state old = sc_get_beside(level, pos, side);
    bool is_open = sc_state_has(old, SC_IS_AIR) ||
                   (sc_state_is(old, SC_BLOCK_WATER) && sc_state_fluid[old].amount == 8);
    for (size_t size = 0; size < G_N_ELEMENTS(sizes); size++) {
        bool grows =
            size == 0 ? is_open : sc_state_is(old, sizes[size - 1]) && sc_facing(old) == side;
        if (!grows)
            continue;
        sc_state bud = sc_state_facing(sc_default_state(sizes[size]), side);
        sc_set_block(level, sc_step(pos, side),
                     sc_state_with_flag(bud, SC_PROPERTY_WATERLOGGED, sc_state_fluid[old].source),
                     SC_UPDATE_NEIGHBOURS);
    }
}
