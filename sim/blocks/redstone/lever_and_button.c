// Levers and buttons, which power the block that they are fixed to.
#include "sim/blocks/families.h"

enum { STONE_BUTTON_TICKS = 20, WOODEN_BUTTON_TICKS = 30 };

static sc_direction support_side(sc_state state) {
    const sc_direction sides[] = {SC_DOWN, sc_opposite(sc_facing(state)), SC_UP};
    return sides[sc_state_get(state, SC_PROPERTY_FACE)];
}

static bool can_survive(sc_view *view, sc_pos pos, sc_state state) {
    return sc_rests_on(view, pos, support_side(state));
}

static sc_state update_shape(sc_view *view, sc_shape_change change) {
    return change.toward != support_side(change.state) ||
                   can_survive(view, change.pos, change.state)
               ? change.state
               : SC_AIR;
}

static void announce(sc_level *level, sc_pos pos, sc_state state) {
    sc_update_neighbours(level, pos, sc_state_block[state]);
    sc_update_neighbours(level, sc_step(pos, support_side(state)), sc_state_block[state]);
}

static void removed(sc_level *level, sc_pos pos, sc_state old, bool moved) {
    if (!moved && sc_is_on(old))
        announce(level, pos, old);
}

static void flip(sc_level *level, sc_pos pos, sc_state state) {
    sc_set_block(level, pos, sc_switched(state, !sc_is_on(state)), SC_TELL_NEIGHBOURS);
    announce(level, pos, state);
}

static bool pull(sc_level *level, const sc_click *click, sc_state state) {
    flip(level, click->pos, state);
    return true;
}

static bool press(sc_level *level, const sc_click *click, sc_state state) {
    bool is_stone = sc_state_is(state, SC_BLOCK_STONE_BUTTON) ||
                    sc_state_is(state, SC_BLOCK_POLISHED_BLACKSTONE_BUTTON);
    if (!sc_is_on(state)) {
        flip(level, click->pos, state);
        sc_schedule_block(level, click->pos, state,
                          is_stone ? STONE_BUTTON_TICKS : WOODEN_BUTTON_TICKS);
    }
    return true;
}

static void release(sc_level *level, sc_pos pos, sc_state state) {
    if (sc_is_on(state))
        flip(level, pos, state);
}

const sc_block_rules sc_lever_rules = {
    .removed = removed, .update_shape = update_shape, .can_survive = can_survive, .use = pull};
const sc_block_rules sc_button_rules = {.removed = removed,
                                        .update_shape = update_shape,
                                        .can_survive = can_survive,
                                        .tick = release,
                                        .use = press};
