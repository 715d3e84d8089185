// A live level as the spawn placement rules see it, and the spawning of single mobs.
//
// Unverified: no capture of the game has a mob that spawns in a running level. This file rests on
// this project's tests.
#pragma once

#include "sim/level/reads.h"
#include "sim/spawning/spawn_placement.h"

// Returns what the spawn placement rules need to know of the level. It is valid for the current
// tick.
sc_spawn_placement sc_level_spawn_placement(sc_level *level, sc_spawn_reason reason);

// Returns whether the game rules and the difficulty let monsters spawn.
static inline bool sc_spawns_monsters(const sc_server *server) {
    return server->game_rules[SC_RULE_SPAWN_MOBS] && server->game_rules[SC_RULE_SPAWN_MONSTERS] &&
           server->difficulty != SC_PEACEFUL;
}

// Returns whether the box is free of blocks, and of entities that would obstruct a new mob.
bool sc_has_room_for_a_mob(sc_level *level, sc_box box);

// Makes the rolls that a mob gets when it spawns, for its attributes, its variant and its equipment
// (the game's finalizeSpawn).
void sc_finalize_spawn(sc_level *level, sc_entity *mob, sc_spawn_reason reason);

// Spawns a mob that faces a random way.
sc_entity *sc_spawn_mob(sc_level *level, sc_entity_type type, sc_vec at);

// Spawns a newborn mob.
void sc_spawn_baby(sc_level *level, sc_entity_type type, sc_vec at);
