// Blocks that only show that they are powered: lamps, copper bulbs and heads.
#include "sim/blocks/families.h"

enum { LAMP_FADE_TICKS = 4 };

static void update_lamp(sc_level *level, sc_pos pos, sc_state state, sc_block source) {
    bool is_lit = sc_state_test(state, SC_PROPERTY_LIT);
    if (is_lit == sc_is_powered(level, pos))
        return;
    if (is_lit)
        sc_schedule_block(level, pos, state, LAMP_FADE_TICKS);
    else
        sc_set_block(level, pos, sc_state_toggle(state, SC_PROPERTY_LIT), 0);
}

static void tick_lamp(sc_level *level, sc_pos pos, sc_state state) {
    if (!sc_is_powered(level, pos))
        sc_set_block(level, pos, sc_state_with_flag(state, SC_PROPERTY_LIT, false), 0);
}

static void update_bulb(sc_level *level, sc_pos pos, sc_state state, sc_block source) {
    bool is_powered = sc_is_powered(level, pos);
    if (is_powered != sc_is_on(state))
        sc_set_block(
            level, pos,
            sc_switched(is_powered ? sc_state_toggle(state, SC_PROPERTY_LIT) : state, is_powered),
            SC_TELL_NEIGHBOURS);
}

static void bulb_placed(sc_level *level, sc_pos pos, sc_state state, sc_state old) {
    if (!sc_same_block(state, old))
        update_bulb(level, pos, state, SC_BLOCK_AIR);
}

static int read_bulb(sc_level *level, sc_pos pos, sc_state state, sc_direction side) {
    return sc_state_test(state, SC_PROPERTY_LIT) ? SC_FULL_POWER : 0;
}

static void update_head(sc_level *level, sc_pos pos, sc_state state, sc_block source) {
    sc_set_block(level, pos, sc_switched(state, sc_is_powered(level, pos)), 0);
}

const sc_block_rules sc_lamp_rules = {
    .neighbour_changed = update_lamp, .ignores_repeated_update = true, .tick = tick_lamp};
const sc_block_rules sc_bulb_rules = {
    .placed = bulb_placed, .neighbour_changed = update_bulb, .analog = read_bulb};
const sc_block_rules sc_head_rules = {.neighbour_changed = update_head};
