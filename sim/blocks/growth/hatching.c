// Blocks that give mobs in time: turtle eggs, dried ghasts and Nether portals.
#include "sim/blocks/growth/growth.h"
#include "sim/level/mob_spawning.h"
#include "sim/level/players.h"

enum { CRACKED = 2, SOAKED = 3, SOAKING_TICKS = 5000, PIGLIN_ODDS = 2000 };

#define USUAL_HATCH_CHANCE 0.002F

void sc_warm_eggs(sc_level *level, sc_pos pos, sc_state state) {
    float chance = sc_timeline_track_at(&level->days->hatch_chance, level->server->day_time, 0);
    if (sc_random_float(&level->random) >= fmaxf(chance, USUAL_HATCH_CHANCE) ||
        !sc_tagged(&level->view, SC_TAG_SAND, sc_get_beside(level, pos, SC_DOWN)))
        return;
    int stage = sc_state_get(state, SC_PROPERTY_HATCH);
    if (stage < CRACKED) {
        sc_set_block(level, pos, sc_state_with(state, SC_PROPERTY_HATCH, stage + 1), 0);
        return;
    }
    sc_remove_block(level, pos);
    for (int egg = 0; egg <= sc_state_get(state, SC_PROPERTY_EGGS); egg++)
        sc_spawn_baby(level, SC_ENTITY_TURTLE,
                      sc_vec_of(pos.x + 0.3 + egg * 0.2, pos.y, pos.z + 0.3));
}

void sc_stir_ghast(sc_level *level, sc_pos pos, sc_state state) {
    if (sc_state_has(state, SC_HAS_FLUID) || sc_state_get(state, SC_PROPERTY_HYDRATION) > 0)
        sc_schedule_block(level, pos, state, SOAKING_TICKS);
}

static void soak(sc_level *level, sc_pos pos, sc_state state) {
    int wetness =
        sc_state_get(state, SC_PROPERTY_HYDRATION) + (sc_state_has(state, SC_HAS_FLUID) ? 1 : -1);
    if (wetness <= SOAKED) {
        sc_set_block(level, pos, sc_state_with(state, SC_PROPERTY_HYDRATION, MAX(wetness, 0)), 0);
        return;
    }
    sc_remove_block(level, pos);
    sc_spawn_baby(level, SC_ENTITY_HAPPY_GHAST, sc_floor_of(pos));
}

void sc_bring_piglin(sc_level *level, sc_pos pos, sc_state state) {
    if (!sc_spawns_monsters(level->server) || !level->view.dimension.portals_bring_piglins ||
        sc_random_below(&level->random, PIGLIN_ODDS) >= level->server->difficulty ||
        !sc_is_near_a_player(level, sc_chunk_of(pos)))
        return;
    while (sc_same_block(sc_get_block(level, pos), state))
        pos.y--;
    if (!sc_bears_mob(&level->view, sc_get_block(level, pos), SC_ENTITY_ZOMBIFIED_PIGLIN))
        return;
    sc_entity *piglin = sc_spawn_mob(level, SC_ENTITY_ZOMBIFIED_PIGLIN, sc_floor_of(sc_above(pos)));
    piglin->portal.cooldown = sc_portal_cooldown_of(piglin);
}

const sc_block_rules sc_dried_ghast_rules = {.tick = soak};
