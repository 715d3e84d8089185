// The random tick of a growing plant head: the last block of kelp, cave vines, or weeping or
// twisting vines. It may put a new head, one age older, beyond itself. The shape update from that
// turns the old head into a body (plants/growing_plants.c).
//
// Unverified: recordings check the Nether vines, but not kelp or cave vines.
#include "sim/blocks/growth/growth.h"

void sc_grow_plant_head(sc_level *level, sc_pos pos, sc_state state) {
    bool is_kelp = sc_state_is(state, SC_BLOCK_KELP);
    sc_pos next =
        sc_step(pos, is_kelp || sc_state_is(state, SC_BLOCK_TWISTING_VINES) ? SC_UP : SC_DOWN);
    if (sc_random_double(&level->random) >= (is_kelp ? 0.14 : 0.1))
        return;
    bool has_room = is_kelp ? sc_state_is(sc_get_block(level, next), SC_BLOCK_WATER)
                            : sc_is_air_at(level, next);
    if (!has_room)
        return;
    sc_state head = sc_state_with(state, SC_PROPERTY_AGE, sc_age_of(state) + 1);
    if (sc_has_property(head, SC_PROPERTY_BERRIES))
        head =
            sc_state_with_flag(head, SC_PROPERTY_BERRIES, sc_random_float(&level->random) < 0.11F);
    sc_set_block(level, next, head, SC_UPDATE_NEIGHBOURS);
}
