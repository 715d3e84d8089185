// A lightning rod gives a pulse when lightning strikes it, and strongly powers the block that it
// stands on.
#include "sim/blocks/families.h"
#include "sim/level/broadcasts.h"

enum { PULSE_TICKS = 8 };

static void update_around_support(sc_level *level, sc_pos pos, sc_state state) {
    sc_update_neighbours(level, sc_step(pos, sc_opposite(sc_facing(state))), sc_state_block[state]);
}

void sc_power_lightning_rod(sc_level *level, sc_pos pos) {
    sc_state state = sc_get_block(level, pos);
    sc_set_block(level, pos, sc_state_with_powered(state, true), SC_UPDATE_NEIGHBOURS);
    update_around_support(level, pos, state);
    sc_schedule_block(level, pos, state, PULSE_TICKS);
    sc_level_event(level, pos, NULL, SC_EVENT_SPARKS, sc_axis_of(sc_facing(state)));
}

static void tick(sc_level *level, sc_pos pos, sc_state state) {
    sc_set_block(level, pos, sc_state_with_powered(state, false), SC_UPDATE_NEIGHBOURS);
    update_around_support(level, pos, state);
}

static void on_place(sc_level *level, sc_pos pos, sc_state state, sc_state old) {
    if (!sc_same_block(state, old) && sc_state_is_powered(state))
        sc_schedule_block(level, pos, state, PULSE_TICKS);
}

static void affect_neighbours_after_removal(sc_level *level, sc_pos pos, sc_state old, bool moved) {
    if (sc_state_is_powered(old))
        update_around_support(level, pos, old);
}

const sc_block_rules sc_lightning_rod_rules = {.on_place = on_place,
                                               .affect_neighbours_after_removal =
                                                   affect_neighbours_after_removal,
                                               .tick = tick};
