// Redstone ore lights up when it is hit, clicked or walked on. A random tick puts it out.
//
// Unverified: no capture of the game checks it.
#include "sim/blocks/families.h"

static void light(sc_level *level, sc_pos pos, sc_state state) {
    sc_set_block(level, pos, sc_state_with_flag(state, SC_PROPERTY_LIT, true),
                 SC_UPDATE_NEIGHBOURS);
}

static void step_on(sc_level *level, sc_pos pos, sc_state state, sc_entity *entity) {
    light(level, pos, state);
}

// A held block is still placed.
static bool use(sc_level *level, const sc_click *click, sc_state state) {
    light(level, click->pos, state);
    return !sc_items[sc_held_stack(click)->item].block;
}

const sc_block_rules sc_redstone_ore_rules = {.use = use, .step_on = step_on};
