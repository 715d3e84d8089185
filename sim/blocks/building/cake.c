// Cakes and candle cakes. A comparator reads two for each slice that is left.
//
// Unverified: no capture of the game checks cakes. The evidence is this project's tests alone.
#include "sim/blocks/families.h"

enum { CAKE_SLICES = 7 };

static bool can_survive(sc_view *view, sc_pos pos, sc_state state) {
    return sc_state_has(sc_view_beside(view, pos, SC_DOWN), SC_IS_SOLID);
}

static sc_state update_shape(sc_view *view, sc_shape_change change) {
    return change.toward != SC_DOWN || can_survive(view, change.pos, change.state) ? change.state
                                                                                   : SC_AIR;
}

static int analog_output(sc_level *level, sc_pos pos, sc_state state, sc_direction side) {
    return (CAKE_SLICES - sc_state_get(state, SC_PROPERTY_BITES)) * 2;
}

// In survival mode eating depends on hunger, which simctl does not model, so only an empty hand in
// creative mode eats.
static bool eat(sc_level *level, const sc_click *click, sc_state state) {
    int bites = sc_state_get(state, SC_PROPERTY_BITES) + 1;
    if (click->inventory->game_mode != SC_CREATIVE || sc_held_stack(click)->count ||
        !sc_state_is(state, SC_BLOCK_CAKE))
        return sc_open_screen(level, click, state);
    return sc_set_block(level, click->pos,
                        bites < CAKE_SLICES ? sc_state_with(state, SC_PROPERTY_BITES, bites)
                                            : SC_AIR,
                        SC_UPDATE_NEIGHBOURS);
}

const sc_block_rules sc_cake_rules = {.update_shape = update_shape,
                                      .can_survive = can_survive,
                                      .analog_output = analog_output,
                                      .use = eat};
