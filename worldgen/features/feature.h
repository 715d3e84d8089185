// Configured and placed features, compiled from the packs once.
#pragma once

#include "worldgen/features/worldgen_level.h"
#include "worldgen/terrain/providers.h"

typedef struct sc_feature_loader sc_feature_loader;
typedef struct sc_feature sc_feature;
typedef struct sc_placed_feature sc_placed_feature;

// A table of these ends with a row of NULLs.
typedef struct {
    const char *name; // without `minecraft:`
    // Compiles "config" into the loader's arena. NULL for a type that has no settings. Failures go
    // to the document's error, and nothing is placed after one.
    const void *(*read)(sc_feature_loader *loader, const sc_doc *doc, const cJSON *json);
    bool (*place)(sc_worldgen_level *level, const void *settings, sc_random *random, sc_pos origin);
} sc_feature_type;

struct sc_feature {
    const sc_feature_type *type;
    const void *settings;
};

struct sc_feature_loader {
    sc_packs *packs;
    sc_arena *arena;
    const sc_worldgen_dimension *world;
    sc_height_range anchors;
    sc_simd simd;

    struct sc_templates *templates;

    GHashTable *configured, *placed; // by id
    int32_t depth;
};

// Fill in the fields above `configured` first.
void sc_feature_loader_open(sc_feature_loader *loader);
void sc_feature_loader_close(sc_feature_loader *loader);

#define SC_NEW_SETTINGS(loader, type) SC_ARENA_NEW((loader)->arena, type, 1)

// The field names a feature or holds one. A NULL `key` means the node itself. NULL on failure.
const sc_feature *sc_doc_feature(sc_feature_loader *loader, const sc_doc *doc, const cJSON *object,
                                 const char *key);
const sc_placed_feature *sc_doc_placed_feature(sc_feature_loader *loader, const sc_doc *doc,
                                               const cJSON *object, const char *key);

static inline bool sc_place_feature(sc_worldgen_level *level, const sc_feature *feature,
                                    sc_random *random, sc_pos origin) {
    return sc_worldgen_can_write(level, origin) &&
           feature->type->place(level, feature->settings, random, origin);
}

// For one that another feature or a structure names: a biome filter lets everything through.
bool sc_place_placed(sc_worldgen_level *level, const sc_placed_feature *placed, sc_random *random,
                     sc_pos origin);
