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
    bool is_wet = sc_state_has(state, SC_HAS_FLUID);
    int hydration = sc_state_get(state, SC_PROPERTY_HYDRATION) + (is_wet ? 1 : -1);
    if (hydration < 0)
        return;
    if (hydration <= MAX_HYDRATION) {
        if (is_wet)
            sc_block_sound(level, pos, NULL, "block.dried_ghast.transition", 1, 1);
        sc_set_block(level, pos, sc_state_with(state, SC_PROPERTY_HYDRATION, hydration), 0);
        sc_block_game_event(level, SC_GAME_EVENT_BLOCK_CHANGE, pos, NULL, state);
        return;
    }
    static const float yaws[] = {[SC_NORTH] = 180, [SC_SOUTH] = 0, [SC_WEST] = 90, [SC_EAST] = -90};
    sc_remove_block(level, pos);
    sc_face_yaw(sc_spawn_baby(level, SC_ENTITY_HAPPY_GHAST, sc_bottom_centre_of(pos)),
                yaws[sc_facing(state)]);
}

static void set_placed_by(sc_level *level, sc_pos pos, sc_state state) {
    sc_block_sound(level, pos, NULL,
                   sc_state_has(state, SC_HAS_FLUID) ? "block.dried_ghast.place_in_water"
                                                     : "block.dried_ghast.place",
                   1, 1);
}

const sc_block_rules sc_dried_ghast_rules = {.tick = tick, .set_placed_by = set_placed_by};
