// Reading what the packs say may spawn in a biome or a structure (the game's MobSpawnSettings).
#pragma once

#include "sim/base/arena.h"
#include "sim/base/random.h"
#include "sim/data/packs.h"
#include "sim/spawning/mob_categories.h"

// A mob that may spawn, with its weight and the size of its groups (the game's SpawnerData).
typedef struct {
    sc_entity_type type;
    int32_t weight, min_count, max_count;
    bool has_constant_count; // so it takes no draw, unlike a range of one number
} sc_spawn_entry;

// A weighted list of the mobs of one category.
typedef struct {
    const sc_spawn_entry *entries;
    size_t count;
    int32_t total_weight;
} sc_spawn_list;

// A spawn cost thins mobs out: each one nearby adds its charge, less with distance, and a new one
// may spawn only while the total is within its energy budget.
typedef struct {
    sc_entity_type type;
    double charge, budget;
} sc_spawn_cost;

// The biome tags that change spawn rules, as bits.
typedef enum {
    SC_HAS_SURFACE_SLIMES = 1,
    SC_HAS_DEEP_TROPICAL_FISH = 2,
    SC_HAS_MORE_DROWNED = 4,
    SC_HAS_BEARS_ON_ICE = 8,
    SC_HAS_FEWER_FISH = 16,
} sc_spawn_trait;

// A biome's spawn settings. If they are all zero, nothing spawns there.
typedef struct {
    sc_spawn_list lists[SC_MOB_CATEGORIES];
    const sc_spawn_cost *costs;
    size_t cost_count;
    float creature_spawn_probability; // of each further group in a new chunk
    unsigned traits;                  // a set of sc_spawn_trait
} sc_spawn_settings;

// Reads the settings from `biome`, the document of the biome called `id`. What the result points to
// is in the arena.
sc_spawn_settings sc_read_spawn_settings(sc_packs *packs, sc_arena *arena, const sc_doc *biome,
                                         const char *id);

// Reads one list into the arena. A NULL array gives an empty list.
sc_spawn_list sc_doc_spawn_list(sc_arena *arena, const sc_doc *doc, const cJSON *array);

// Picks an entry by weight. If the weights add up to 0 it returns NULL, and makes no draw.
const sc_spawn_entry *sc_pick_spawn(const sc_spawn_list *list, sc_random *random);

// Returns the size of a group of that mob.
int32_t sc_draw_group_size(const sc_spawn_entry *entry, sc_random *random);

// Returns a mob's spawn cost, or NULL if it has none there.
const sc_spawn_cost *sc_spawn_cost_of(const sc_spawn_settings *spawn_settings, sc_entity_type type);
