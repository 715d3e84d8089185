// A live level as the spawn placement rules see it, and the spawning of single mobs.
//
// An entity is in the level from the moment that it is made. Where the game makes a mob, tests it
// and throws it away, simctl discards it, so that both use up the same ids and seeds.
#pragma once

#include "sim/level/living/living.h"
#include "sim/level/reads.h"
#include "sim/spawning/spawn_placement.h"

// What the mobs of one pack share (the game's SpawnGroupData). It starts as zeros.
typedef struct sc_spawn_group {
    bool is_started;     // its first mob has made the choices below
    int32_t size;        // how many mobs it has had
    float baby_chance;   // for each animal after the first; negative for no draw
    bool are_babies;     // of zombies
    bool has_no_jockeys; // likewise
    bool is_full;        // no more mobs may join it
    int32_t choices[2];  // its variants or its effect, as its type counts them
    const char *variant; // the name of its variant, or NULL
} sc_spawn_group;

// Returns what the spawn placement rules need to know of the level. It is valid for the current
// tick.
sc_spawn_placement sc_level_spawn_placement(sc_level *level, sc_spawn_reason reason);

// Returns whether the game rules and the difficulty let monsters spawn.
static inline bool sc_spawns_monsters(const sc_server *server) {
    return server->game_rules[SC_RULE_SPAWN_MOBS] && server->game_rules[SC_RULE_SPAWN_MONSTERS] &&
           server->difficulty != SC_PEACEFUL;
}

// Returns whether the difficulty lets that type be made at all.
static inline bool sc_may_exist(const sc_level *level, sc_entity_type type) {
    return level->server->difficulty != SC_PEACEFUL ||
           sc_mob_spawn_info_of(type).allowed_in_peaceful;
}

// Returns whether the space that the type needs is free of blocks and of solid entities.
bool sc_has_room_to_spawn(sc_level *level, sc_entity_type type, sc_vec at);

// Returns whether a new mob is clear of other entities, and of fluids that it avoids (the game's
// checkSpawnObstruction).
bool sc_is_unobstructed(sc_level *level, const sc_entity *mob);

// Turns a new entity, with its head and its body.
void sc_face_yaw(sc_entity *entity, float yaw);

// Makes the rolls that a mob gets when it spawns, for its attributes, its variant and its equipment
// (the game's finalizeSpawn). Any other entity is left alone.
void sc_finalize_spawn(sc_level *level, sc_entity *mob, sc_spawn_reason reason);

// Spawns a mob that faces a random way, and makes its rolls (the game's EntityType.create).
sc_entity *sc_create_mob(sc_level *level, sc_entity_type type, sc_vec at, sc_spawn_reason reason);

// Does the same, and lets it make its ambient sound (the game's EntityType.spawn).
sc_entity *sc_spawn_mob(sc_level *level, sc_entity_type type, sc_vec at, sc_spawn_reason reason);

// Spawns a newborn mob, with no rolls.
sc_entity *sc_spawn_baby(sc_level *level, sc_entity_type type, sc_vec at);

// Says where sc_try_spawn_mob looks.
typedef struct {
    sc_entity_type type;
    sc_spawn_reason reason;
    int32_t attempts, reach, height; // it looks `reach` blocks around, and `height` up and down
    bool avoids_leaves, needs_room;
} sc_spawn_search;

// Looks for a floor near a block, and spawns a mob on it (the game's SpawnUtil.trySpawnMob).
// Returns NULL if it found none.
sc_entity *sc_try_spawn_mob(sc_level *level, sc_pos start, sc_spawn_search search);
