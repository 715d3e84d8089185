// A target gives a pulse when a projectile hits it, the stronger the nearer the hit is to the
// centre of the face.
//
// Unverified: no capture of the game checks a target's pulse. The evidence is this project's tests
// alone.
#include "sim/blocks/families.h"

enum { PULSE_TICKS = 8, ARROW_PULSE_TICKS = 20 };

static void projectile_hit(sc_level *level, sc_pos pos, sc_state state, sc_direction face,
                           const sc_entity *projectile) {
    sc_vec point = sc_as_projectile(projectile)->hit.point;
    double off_center = 0;
    for (int axis = 0; axis < 3; axis++)
        if (axis != sc_axis_of(face))
            off_center = fmax(off_center, fabs(point.at[axis] - floor(point.at[axis]) - 0.5));
    if (sc_has_tick(level, pos, state))
        return;
    int power = (int)ceil(SC_FULL_POWER * ((0.5 - off_center) / 0.5));
    sc_set_block(level, pos, sc_state_with(state, SC_PROPERTY_POWER, MAX(power, 1)),
                 SC_UPDATE_NEIGHBOURS);
    sc_schedule_block(level, pos, state,
                      projectile->kind == SC_KIND_ARROW ? ARROW_PULSE_TICKS : PULSE_TICKS);
}

static void tick(sc_level *level, sc_pos pos, sc_state state) {
    sc_set_block(level, pos, sc_state_with(state, SC_PROPERTY_POWER, 0), SC_UPDATE_NEIGHBOURS);
}

// A target that arrives with power but with no scheduled tick to end it loses that power at once.
static void on_place(sc_level *level, sc_pos pos, sc_state state, sc_state old) {
    if (!sc_same_block(state, old) && !sc_has_tick(level, pos, state))
        sc_set_block(level, pos, sc_state_with(state, SC_PROPERTY_POWER, 0), SC_UPDATE_KNOWN_SHAPE);
}

const sc_block_rules sc_target_rules = {
    .on_place = on_place, .tick = tick, .on_projectile_hit = projectile_hit};
