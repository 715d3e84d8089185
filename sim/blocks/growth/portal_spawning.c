// On a random tick near a player, a Nether portal block may spawn a zombified piglin at the bottom
// of its portal. The piglin starts on its portal cooldown, so it does not travel at once.
//
// Unverified: no capture of the game checks spawning. The evidence is this project's tests alone.
#include "sim/blocks/growth/growth.h"
#include "sim/level/mob_spawning.h"
#include "sim/level/players.h"

// The chance on a random tick is the difficulty, from 0 to 3, in this many.
enum { PIGLIN_ODDS = 2000 };

void sc_spawn_portal_piglin(sc_level *level, sc_pos pos, sc_state state) {
    if (!sc_spawns_monsters(level->server) || !level->view.dimension.portals_spawn_piglins ||
        sc_random_below(&level->random, PIGLIN_ODDS) >= level->server->difficulty ||
        !sc_is_near_a_player(level, sc_chunk_of(pos)))
        return;
    while (sc_same_block(sc_get_block(level, pos), state))
        pos.y--;
    if (!sc_is_valid_spawn_block(&level->view, sc_get_block(level, pos),
                                 SC_ENTITY_ZOMBIFIED_PIGLIN))
        return;
    sc_entity *piglin = sc_spawn_mob(level, SC_ENTITY_ZOMBIFIED_PIGLIN,
                                     sc_bottom_centre_of(sc_above(pos)), SC_SPAWN_REASON_STRUCTURE);
    piglin->portal.cooldown = sc_portal_cooldown_of(piglin);
    sc_entity *chicken = sc_vehicle_of(piglin);
    if (chicken)
        chicken->portal.cooldown = sc_portal_cooldown_of(chicken);
}
