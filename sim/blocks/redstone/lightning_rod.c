// A lightning rod gives a pulse when lightning strikes it, and strongly powers the block that it
// stands on.
//
// Unverified: no capture of the game checks a rod's pulse. The evidence is this project's tests
// alone.
#include "sim/blocks/families.h"

enum { PULSE_TICKS = 8 };

static void update_around_support(sc_level *level, sc_pos pos, sc_state state) {
    sc_update_neighbours(level, sc_step(pos, sc_opposite(sc_facing(state))), sc_state_block[state]);
}

void sc_power_rod(sc_level *level, sc_pos pos) {
    sc_state state = sc_get_block(level, pos);
    sc_set_block(level, pos, sc_state_with_powered(state, true), SC_TELL_NEIGHBOURS);
    update_around_support(level, pos, state);
    sc_schedule_block(level, pos, state, PULSE_TICKS);
}

static void tick(sc_level *level, sc_pos pos, sc_state state) {
    sc_set_block(level, pos, sc_state_with_powered(state, false), SC_TELL_NEIGHBOURS);
    update_around_support(level, pos, state);
}

static void placed(sc_level *level, sc_pos pos, sc_state state, sc_state old) {
    if (!sc_same_block(state, old) && sc_is_on(state))
        sc_schedule_block(level, pos, state, PULSE_TICKS);
}

static void removed(sc_level *level, sc_pos pos, sc_state old, bool moved) {
    if (sc_is_on(old))
        update_around_support(level, pos, old);
}

const sc_block_rules sc_lightning_rod_rules = {.placed = placed, .removed = removed, .tick = tick};
