// What the game keeps in code, and not in packs, about where and how many of each mob may spawn.
//
// Unverified: captures check only the animals that come with a new chunk. Mob caps, despawning,
// cluster sizes and the other mobs' entries rest on this project's tests alone.
#pragma once

#include "sim/data/items.h"

// The game's MobCategory, in the order in which natural spawning tries them.
typedef enum {
    SC_MONSTERS,
    SC_CREATURES,
    SC_AMBIENT_MOBS,
    SC_AXOLOTLS,
    SC_UNDERGROUND_WATER_CREATURES,
    SC_WATER_CREATURES,
    SC_WATER_AMBIENT_MOBS,
    SC_MOB_CATEGORIES,
    SC_MISC_CATEGORY = SC_MOB_CATEGORIES, // the game's "misc", which counts toward no cap
} sc_mob_category;

// A category's mob cap, and the distance in blocks from a player past which its mobs despawn at
// once.
typedef struct {
    const char *name; // in the packs
    int32_t cap, despawn_distance;
} sc_mob_category_info;

// The facts about each category.
extern const sc_mob_category_info sc_mob_categories[SC_MOB_CATEGORIES];

// What a mob must spawn on or in (the game's SpawnPlacementType).
typedef enum { SC_ON_GROUND, SC_IN_WATER, SC_IN_LAVA, SC_NO_RESTRICTIONS } sc_spawn_placement_type;

// How one type of mob spawns and despawns.
typedef struct {
    sc_mob_category category;
    sc_spawn_placement_type placement_type;
    int32_t max_cluster_size; // the most that spawn in one chunk in one tick
    bool spawns_far_away;     // it may spawn past its despawn distance
    bool allowed_in_peaceful; // it is allowed on peaceful difficulty
    bool persists_far_away;   // it does not despawn for being far from players
} sc_mob_spawn_info;

// Returns the facts for any entity type. One that is not a mob has the category SC_MISC_CATEGORY.
sc_mob_spawn_info sc_mob_spawn_info_of(sc_entity_type type);
