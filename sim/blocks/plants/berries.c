// Unverified: no capture of the game checks picking berries. The evidence is this project's tests
// alone.
#include "sim/blocks/plants/berries.h"

#include "sim/blocks/harvest.h"

enum { PICKED_AGE = 1, RIPE_AGE = 3 };

bool sc_pick_berries(sc_level *level, const sc_click *click, sc_state state) {
    bool is_bush = sc_state_is(state, SC_BLOCK_SWEET_BERRY_BUSH);
    if (is_bush ? sc_state_get(state, SC_PROPERTY_AGE) <= PICKED_AGE
                : !sc_state_test(state, SC_PROPERTY_BERRIES))
        return false;
    sc_pop_harvest(level, click->pos, is_bush ? "harvest/sweet_berry_bush" : "harvest/cave_vine",
                   NULL, click->player);
    // The two ranges differ in their last bit.
    float pitch = sc_random_float(&level->random) * (is_bush ? 0.4F : 1.2F - 0.8F) + 0.8F;
    sc_block_sound(level, click->pos, NULL,
                   is_bush ? "block.sweet_berry_bush.pick_berries"
                           : "block.cave_vines.pick_berries",
                   1, pitch);
    sc_state picked = is_bush ? sc_state_with(state, SC_PROPERTY_AGE, PICKED_AGE)
                              : sc_state_with_flag(state, SC_PROPERTY_BERRIES, false);
    sc_set_block(level, click->pos, picked, 0);
    sc_block_game_event(level, SC_GAME_EVENT_BLOCK_CHANGE, click->pos, click->player, picked);
    return true;
}

sc_use_result sc_offer_to_berries(sc_level *level, const sc_click *click, sc_state state) {
    return sc_held_stack(click)->item == SC_ITEM_BONE_MEAL &&
                   sc_state_get(state, SC_PROPERTY_AGE) < RIPE_AGE
               ? SC_USE_PASS
               : SC_USE_TRY_EMPTY_HAND;
}
