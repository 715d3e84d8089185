// A live level, as the rules of spawning see it.
#pragma once

#include "sim/level/reads.h"
#include "sim/spawning/spawn_placement.h"

// It holds for the current tick.
sc_spawn_placement sc_level_spawn_placement(sc_level *level, sc_spawn_reason reason);

static inline bool sc_spawns_monsters(const sc_server *server) {
    return server->game_rules[SC_RULE_SPAWN_MOBS] && server->game_rules[SC_RULE_SPAWN_MONSTERS] &&
           server->difficulty != SC_PEACEFUL;
}

// Whether no block is in the box, and no body that would stand in a new mob's way.
bool sc_has_room_for_a_mob(sc_level *level, sc_box box);

// Facing a random way.
sc_entity *sc_spawn_mob(sc_level *level, sc_entity_type type, sc_vec at);
void sc_spawn_baby(sc_level *level, sc_entity_type type, sc_vec at);
