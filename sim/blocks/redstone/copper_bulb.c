// A copper bulb is a T flip-flop: it toggles, with no delay, each time that power arrives. A
// comparator reads whether it is lit.
//
// Unverified: no capture of the game checks copper bulbs. The evidence is this project's tests
// alone.
#include "sim/blocks/families.h"

static void neighbour_changed(sc_level *level, sc_pos pos, sc_state state, sc_block source) {
    bool is_powered = sc_is_powered(level, pos);
    if (is_powered == sc_state_is_powered(state))
        return;
    if (is_powered) {
        state = sc_state_toggle(state, SC_PROPERTY_LIT);
        sc_block_sound(level, pos, NULL,
                       sc_state_test(state, SC_PROPERTY_LIT) ? "block.copper_bulb.turn_on"
                                                             : "block.copper_bulb.turn_off",
                       1, 1);
    }
    sc_set_block(level, pos, sc_state_with_powered(state, is_powered), SC_UPDATE_NEIGHBOURS);
}

static void on_place(sc_level *level, sc_pos pos, sc_state state, sc_state old) {
    if (!sc_same_block(state, old))
        neighbour_changed(level, pos, state, SC_BLOCK_AIR);
}

static int analog_output(sc_level *level, sc_pos pos, sc_state state, sc_direction side) {
    return sc_state_test(state, SC_PROPERTY_LIT) ? SC_FULL_POWER : 0;
}

const sc_block_rules sc_copper_bulb_rules = {
    .on_place = on_place, .neighbour_changed = neighbour_changed, .analog_output = analog_output};
