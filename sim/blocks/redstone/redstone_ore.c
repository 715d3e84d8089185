// Redstone ore lights up when it is hit, clicked or walked on. A random tick puts it out.
//
// Unverified: no capture of the game checks it.
#include "sim/blocks/families.h"
#include "sim/level/living/living.h"

// The server too draws the place of a spark, two coordinates of it, on each face that can be seen.
static void light(sc_level *level, sc_pos pos, sc_state state) {
    SC_EACH_SIDE (side)
        if (!sc_state_has(sc_get_beside(level, pos, side), SC_IS_OPAQUE_CUBE))
            sc_random_skip(&level->random, 2);
    sc_set_block(level, pos, sc_state_with_flag(state, SC_PROPERTY_LIT, true),
                 SC_UPDATE_NEIGHBOURS);
}

static void step_on(sc_level *level, sc_pos pos, sc_state state, sc_entity *entity) {
    if (!sc_is_sneaking(entity))
        light(level, pos, state);
}

static void attack(sc_level *level, const sc_click *click, sc_state state) {
    light(level, click->pos, state);
}

// A held block is still placed, if there is room for it.
static sc_use_result use_item_on(sc_level *level, const sc_click *click, sc_state state) {
    light(level, click->pos, state);
    sc_block held = sc_items[sc_held_stack(click)->item].block;
    sc_state beside = sc_get_beside(level, click->pos, click->face);
    bool has_room = sc_state_has(beside, SC_IS_REPLACEABLE) || sc_state_is(beside, held);
    return held && has_room ? SC_USE_PASS : SC_USE_DONE;
}

const sc_block_rules sc_redstone_ore_rules = {
    .use_item_on = use_item_on, .attack = attack, .step_on = step_on};
