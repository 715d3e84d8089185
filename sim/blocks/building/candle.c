// Candles, which an empty hand puts out. fire/fire.c lights them.
//
// Unverified: no capture of the game checks candles. At most, this project's own tests do.
#include "sim/blocks/families.h"

// A candle needs its support only to be placed.
static bool can_survive(sc_view *view, sc_pos pos, sc_state state) {
    return sc_has_center_support(view, pos, SC_DOWN);
}

static bool extinguish(sc_level *level, const sc_click *click, sc_state state) {
    if (sc_held_stack(click)->count)
        return false;
    return sc_set_block(level, click->pos, sc_state_with_flag(state, SC_PROPERTY_LIT, false),
                        SC_UPDATE_NEIGHBOURS);
}

const sc_block_rules sc_candle_rules = {.can_survive = can_survive, .use = extinguish};
