// A redstone lamp lights at once when it is powered, and goes out four ticks after it is not.
#include "sim/blocks/families.h"

enum { TURN_OFF_TICKS = 4 };

static void neighbour_changed(sc_level *level, sc_pos pos, sc_state state, sc_block source) {
    bool is_lit = sc_state_test(state, SC_PROPERTY_LIT);
    if (is_lit == sc_is_powered(level, pos))
        return;
    if (is_lit)
        sc_schedule_block(level, pos, state, TURN_OFF_TICKS);
    else
        sc_set_block(level, pos, sc_state_toggle(state, SC_PROPERTY_LIT), 0);
}

static void tick(sc_level *level, sc_pos pos, sc_state state) {
    if (!sc_is_powered(level, pos))
        sc_set_block(level, pos, sc_state_with_flag(state, SC_PROPERTY_LIT, false), 0);
}

const sc_block_rules sc_redstone_lamp_rules = {
    .neighbour_changed = neighbour_changed, .ignores_repeated_update = true, .tick = tick};
