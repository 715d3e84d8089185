// What the game keeps in code about where and how many of each mob may spawn.
#pragma once

#include "sim/data/items.h"

// In the order in which they get their turns.
typedef enum {
    SC_MONSTERS,
    SC_CREATURES,
    SC_AMBIENT_MOBS,
    SC_AXOLOTLS,
    SC_CAVE_WATER_CREATURES,
    SC_WATER_CREATURES,
    SC_FISH,
    SC_MOB_CATEGORIES,
    SC_UNCOUNTED = SC_MOB_CATEGORIES,
} sc_mob_category;

typedef struct {
    const char *name; // in the packs
    int32_t cap, despawn_distance;
} sc_category_info;

extern const sc_category_info sc_mob_categories[SC_MOB_CATEGORIES];

typedef enum { SC_ON_GROUND, SC_IN_WATER, SC_IN_LAVA, SC_ANYWHERE } sc_medium;

typedef struct {
    sc_mob_category category;
    sc_medium medium;
    int32_t largest_cluster; // in one chunk and one tick
    bool spawns_far_away, stays_in_peace;
    bool is_tame_to_distance; // it never despawns
} sc_species;

sc_species sc_species_of(sc_entity_type type);
