// Turtle eggs on sand crack twice and then hatch, on random ticks. The packs' timeline gives the
// chance by the time of day.
//
// Unverified: no capture of the game checks hatching. The evidence is this project's tests alone.
#include "sim/blocks/growth/growth.h"
#include "sim/level/mob_spawning.h"

enum { LAST_HATCH_STAGE = 2 };

// The chance on a random tick, outside the hours for which the timeline raises it.
#define USUAL_HATCH_CHANCE 0.002F

void sc_hatch_turtle_eggs(sc_level *level, sc_pos pos, sc_state state) {
    float chance = sc_timeline_track_at(&level->days->hatch_chance, level->server->day_time, 0);
    if (sc_random_float(&level->random) >= fmaxf(chance, USUAL_HATCH_CHANCE) ||
        !sc_tagged(&level->view, SC_TAG_SAND, sc_get_beside(level, pos, SC_DOWN)))
        return;
    int stage = sc_state_get(state, SC_PROPERTY_HATCH);
    if (stage < LAST_HATCH_STAGE) {
        sc_set_block(level, pos, sc_state_with(state, SC_PROPERTY_HATCH, stage + 1), 0);
        return;
    }
    sc_remove_block(level, pos);
    // Each egg gives a turtle. The index of `eggs` is one less than their number.
    for (int egg = 0; egg <= sc_state_get(state, SC_PROPERTY_EGGS); egg++)
        sc_spawn_baby(level, SC_ENTITY_TURTLE,
                      sc_vec_of(pos.x + 0.3 + egg * 0.2, pos.y, pos.z + 0.3));
}
