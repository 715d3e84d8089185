// Levers and buttons. They power their neighbours weakly, and the block that they are attached to
// strongly.
#include "sim/blocks/families.h"

// How long a button stays pressed.
enum { STONE_BUTTON_TICKS = 20, WOODEN_BUTTON_TICKS = 30 };

static sc_direction support_side(sc_state state) {
    // The values of `face` are floor, wall and ceiling.
    const sc_direction sides[] = {SC_DOWN, sc_opposite(sc_facing(state)), SC_UP};
    return sides[sc_state_get(state, SC_PROPERTY_FACE)];
}

static bool can_survive(sc_view *view, sc_pos pos, sc_state state) {
    return sc_has_sturdy_support(view, pos, support_side(state));
}

static sc_state update_shape(sc_view *view, sc_shape_change change) {
    return change.toward != support_side(change.state) ||
                   can_survive(view, change.pos, change.state)
               ? change.state
               : SC_AIR;
}

// The supporting block passes strong power on, so its neighbours are updated too.
static void update_neighbours(sc_level *level, sc_pos pos, sc_state state) {
    sc_update_neighbours(level, pos, sc_state_block[state]);
    sc_update_neighbours(level, sc_step(pos, support_side(state)), sc_state_block[state]);
}

static void affect_neighbours_after_removal(sc_level *level, sc_pos pos, sc_state old, bool moved) {
    if (!moved && sc_state_is_powered(old))
        update_neighbours(level, pos, old);
}

static void toggle(sc_level *level, sc_pos pos, sc_state state) {
    sc_set_block(level, pos, sc_state_with_powered(state, !sc_state_is_powered(state)),
                 SC_UPDATE_NEIGHBOURS);
    update_neighbours(level, pos, state);
}

static bool pull(sc_level *level, const sc_click *click, sc_state state) {
    toggle(level, click->pos, state);
    return true;
}

static bool press(sc_level *level, const sc_click *click, sc_state state) {
    bool is_stone = sc_state_is(state, SC_BLOCK_STONE_BUTTON) ||
                    sc_state_is(state, SC_BLOCK_POLISHED_BLACKSTONE_BUTTON);
    if (!sc_state_is_powered(state)) {
        toggle(level, click->pos, state);
        sc_schedule_block(level, click->pos, state,
                          is_stone ? STONE_BUTTON_TICKS : WOODEN_BUTTON_TICKS);
    }
    return true;
}

static void release(sc_level *level, sc_pos pos, sc_state state) {
    if (sc_state_is_powered(state))
        toggle(level, pos, state);
}

const sc_block_rules sc_lever_rules = {.affect_neighbours_after_removal =
                                           affect_neighbours_after_removal,
                                       .update_shape = update_shape,
                                       .can_survive = can_survive,
                                       .use = pull};
const sc_block_rules sc_button_rules = {.affect_neighbours_after_removal =
                                            affect_neighbours_after_removal,
                                        .update_shape = update_shape,
                                        .can_survive = can_survive,
                                        .tick = release,
                                        .use = press};
