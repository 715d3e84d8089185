// What the packs say lives in a biome or a structure.
#pragma once

#include "sim/base/arena.h"
#include "sim/base/random.h"
#include "sim/data/packs.h"
#include "sim/spawning/mob_categories.h"

typedef struct {
    sc_entity_type type;
    int32_t weight, fewest, most;
} sc_spawn_entry;

typedef struct {
    const sc_spawn_entry *entries;
    size_t count;
    int32_t total_weight;
} sc_spawn_list;

// Mobs with a charge keep others from spawning near them.
typedef struct {
    sc_entity_type type;
    double charge, budget;
} sc_spawn_cost;

typedef enum {
    SC_HAS_SURFACE_SLIMES = 1,
    SC_HAS_DEEP_TROPICAL_FISH = 2,
    SC_HAS_MORE_DROWNED = 4,
    SC_HAS_BEARS_ON_ICE = 8,
    SC_HAS_FEWER_FISH = 16,
} sc_spawn_trait;

// All zero is a biome with no life.
typedef struct {
    sc_spawn_list lists[SC_MOB_CATEGORIES];
    const sc_spawn_cost *costs;
    size_t cost_count;
    float creature_spawn_probability;
    unsigned traits;
} sc_spawn_settings;

// `biome` is the document of the biome called `id`. What the result points to is in the arena.
sc_spawn_settings sc_read_spawn_settings(sc_packs *packs, sc_arena *arena, const sc_doc *biome,
                                         const char *id);
sc_spawn_list sc_doc_spawn_list(sc_arena *arena, const sc_doc *doc, const cJSON *array);

// NULL, with no draw, if the list is empty.
const sc_spawn_entry *sc_pick_spawn(const sc_spawn_list *list, sc_random *random);

// NULL if that mob costs nothing there.
const sc_spawn_cost *sc_spawn_cost_of(const sc_spawn_settings *spawn_settings, sc_entity_type type);
