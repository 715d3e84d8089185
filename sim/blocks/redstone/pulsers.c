// Targets and lightning rods, which give a short pulse when they are struck.
#include "sim/blocks/families.h"

enum { PULSE_TICKS = 8 };

static void shot(sc_level *level, sc_pos pos, sc_state state, sc_direction face,
                 const sc_entity *missile) {
    sc_vec point = missile->pos;
    double off_center = 0;
    for (int axis = 0; axis < 3; axis++)
        if (axis != sc_axis_of(face))
            off_center = fmax(off_center, fabs(point.at[axis] - floor(point.at[axis]) - 0.5));
    if (sc_has_tick(level, pos, state))
        return;
    int power = (int)ceil(SC_FULL_POWER * ((0.5 - off_center) / 0.5));
    sc_set_block(level, pos, sc_state_with(state, SC_PROPERTY_POWER, MAX(power, 1)),
                 SC_TELL_NEIGHBOURS);
    sc_schedule_block(level, pos, state, PULSE_TICKS);
}

static void tick_target(sc_level *level, sc_pos pos, sc_state state) {
    sc_set_block(level, pos, sc_state_with(state, SC_PROPERTY_POWER, 0), SC_TELL_NEIGHBOURS);
}

static void target_placed(sc_level *level, sc_pos pos, sc_state state, sc_state old) {
    if (!sc_same_block(state, old) && !sc_has_tick(level, pos, state))
        sc_set_block(level, pos, sc_state_with(state, SC_PROPERTY_POWER, 0), SC_KEEP_SHAPES);
}

static void announce_rod(sc_level *level, sc_pos pos, sc_state state) {
    sc_update_neighbours(level, sc_step(pos, sc_opposite(sc_facing(state))), sc_state_block[state]);
}

void sc_power_rod(sc_level *level, sc_pos pos) {
    sc_state state = sc_get_block(level, pos);
    sc_set_block(level, pos, sc_switched(state, true), SC_TELL_NEIGHBOURS);
    announce_rod(level, pos, state);
    sc_schedule_block(level, pos, state, PULSE_TICKS);
}

static void tick_rod(sc_level *level, sc_pos pos, sc_state state) {
    sc_set_block(level, pos, sc_switched(state, false), SC_TELL_NEIGHBOURS);
    announce_rod(level, pos, state);
}

static void rod_placed(sc_level *level, sc_pos pos, sc_state state, sc_state old) {
    if (!sc_same_block(state, old) && sc_is_on(state))
        sc_schedule_block(level, pos, state, PULSE_TICKS);
}

static void rod_removed(sc_level *level, sc_pos pos, sc_state old, bool moved) {
    if (sc_is_on(old))
        announce_rod(level, pos, old);
}

const sc_block_rules sc_target_rules = {.placed = target_placed, .tick = tick_target, .shot = shot};
const sc_block_rules sc_lightning_rod_rules = {
    .placed = rod_placed, .removed = rod_removed, .tick = tick_rod};
