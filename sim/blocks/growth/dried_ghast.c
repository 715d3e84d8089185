// A dried ghast gains hydration while it is waterlogged and loses it while it is not, and beyond
// the last level becomes a baby happy ghast. A random tick schedules each step.
//
// Unverified: no capture of the game checks dried ghasts. The evidence is this project's tests
// alone.
#include "sim/blocks/growth/growth.h"
#include "sim/level/mob_spawning.h"

enum { MAX_HYDRATION = 3, HYDRATION_TICKS = 5000 };

void sc_schedule_ghast_hydration(sc_level *level, sc_pos pos, sc_state state) {
    if (sc_state_has(state, SC_HAS_FLUID) || sc_state_get(state, SC_PROPERTY_HYDRATION) > 0)
        sc_schedule_block(level, pos, state, HYDRATION_TICKS);
}

static void tick(sc_level *level, sc_pos pos, sc_state state) {
    int hydration =
        sc_state_get(state, SC_PROPERTY_HYDRATION) + (sc_state_has(state, SC_HAS_FLUID) ? 1 : -1);
    if (hydration <= MAX_HYDRATION) {
        sc_set_block(level, pos, sc_state_with(state, SC_PROPERTY_HYDRATION, MAX(hydration, 0)), 0);
        return;
    }
    sc_remove_block(level, pos);
    sc_spawn_baby(level, SC_ENTITY_HAPPY_GHAST, sc_bottom_centre_of(pos));
}

const sc_block_rules sc_dried_ghast_rules = {.tick = tick};
