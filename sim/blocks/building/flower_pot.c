// A flower pot takes a plant from the hand, and gives it back.
//
// Unverified: no capture of the game checks flower pots. The evidence is this project's tests
// alone.
#include "sim/blocks/families.h"
#include "sim/data/item_classes.h"

static void refill(sc_level *level, const sc_click *click, sc_state pot) {
    sc_set_block(level, click->pos, pot, SC_UPDATE_NEIGHBOURS);
    sc_block_game_event(level, SC_GAME_EVENT_BLOCK_CHANGE, click->pos, click->player, SC_AIR);
}

static sc_use_result use_item_on(sc_level *level, const sc_click *click, sc_state state) {
    sc_state potted =
        sc_converted(sc_default_state(sc_items[sc_held_stack(click)->item].block), SC_POTTED);
    if (potted == SC_AIR)
        return SC_USE_TRY_EMPTY_HAND;
    if (sc_state_is(state, SC_BLOCK_FLOWER_POT)) {
        refill(level, click, potted);
        sc_use_up_held(click);
    }
    return SC_USE_DONE;
}

static bool use(sc_level *level, const sc_click *click, sc_state state) {
    sc_state plant = sc_converted(state, SC_UNPOTTED);
    if (plant != SC_AIR) {
        sc_give_to_clicker(level, click, sc_stack_of(sc_state_info(plant)->item, 1));
        refill(level, click, sc_default_state(SC_BLOCK_FLOWER_POT));
    }
    return true;
}

const sc_block_rules sc_flower_pot_rules = {.use_item_on = use_item_on, .use = use};
