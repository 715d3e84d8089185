// The light block, whose level an operator in creative mode steps through by clicking it. simctl
// takes every player for an operator.
//
// Unverified: no capture of the game checks this.
#include "sim/blocks/families.h"

static bool use(sc_level *level, const sc_click *click, sc_state state) {
    int next = (sc_state_get(state, SC_PROPERTY_LEVEL) + 1) %
               sc_state_property(state, SC_PROPERTY_LEVEL)->value_count;
    if (sc_is_creative(click))
        sc_set_block(level, click->pos, sc_state_with(state, SC_PROPERTY_LEVEL, next), 0);
    return true;
}

const sc_block_rules sc_light_rules = {.use = use};
