// Configured features and placed features, compiled once from the packs.
//
// A feature type, such as `tree` or `ore`, is an algorithm. A configured feature
// (ConfiguredFeature) is a type with its config. A placed feature (PlacedFeature, see
// placed_feature.h) is a configured feature with the placement modifiers that choose where it is
// tried.
//
// In every feature each random draw is behaviour: never add, drop or reorder one, even if its
// result is unused. The same holds for the order of the loops over blocks, and for whether a value
// is a float or a double.
#pragma once

#include "worldgen/features/worldgen_level.h"
#include "worldgen/terrain/providers.h"

typedef struct sc_feature_loader sc_feature_loader;
typedef struct sc_configured_feature sc_configured_feature;
typedef struct sc_placed_feature sc_placed_feature;

// A feature type: the game's Feature. A table of these ends with a row of NULLs.
typedef struct {
    const char *name; // without `minecraft:`
    // Compiles the "config" object into the loader's arena. It is NULL for a type that has no
    // config. A failure goes to the document's error, and nothing is placed after one.
    const void *(*read)(sc_feature_loader *loader, const sc_doc *doc, const cJSON *json);
    // Places the feature, given what `read` returned. The result is the game's, which is not always
    // whether a block was written.
    bool (*place)(sc_worldgen_level *level, const void *config, sc_random *random, sc_pos origin);
} sc_feature_type;

// A configured feature.
struct sc_configured_feature {
    const sc_feature_type *type;
    const void *config;
};

// Compiles features, and remembers each by its id so that it is compiled only once.
struct sc_feature_loader {
    sc_packs *packs;
    sc_arena *arena; // holds all that is compiled
    const sc_worldgen_dimension *world;
    sc_height_range anchors; // what vertical anchors are resolved against
    sc_simd simd;

    struct sc_template_manager *templates;

    GHashTable *configured, *placed; // the features compiled so far, by id
    int32_t depth;                   // how many features are being read, one inside another
};

// Makes the loader ready for use. Fill in the members above `configured` first.
void sc_feature_loader_open(sc_feature_loader *loader);

// Frees the loader's tables. The features last as long as its arena.
void sc_feature_loader_close(sc_feature_loader *loader);

// Allocates one zeroed value that lasts as long as the loader's features.
#define SC_NEW_CONFIG(loader, type) SC_ARENA_NEW((loader)->arena, type, 1)

// Reads a field that is a configured feature's id, or the feature written inline. A NULL `key`
// means `object` itself. Returns NULL on failure.
const sc_configured_feature *sc_doc_configured_feature(sc_feature_loader *loader, const sc_doc *doc,
                                                       const cJSON *object, const char *key);

// Does the same for a placed feature.
const sc_placed_feature *sc_doc_placed_feature(sc_feature_loader *loader, const sc_doc *doc,
                                               const cJSON *object, const char *key);

// Places a configured feature at `origin`. It fails at once if the level cannot be written there.
static inline bool sc_place_configured_feature(sc_worldgen_level *level,
                                               const sc_configured_feature *feature,
                                               sc_random *random, sc_pos origin) {
    return sc_worldgen_can_write(level, origin) &&
           feature->type->place(level, feature->config, random, origin);
}

// Whether the feature is a simple_block that always places one state, and so draws no random
// number. If it is, `state` is set.
bool sc_is_plain_block(const sc_configured_feature *feature, sc_state *state);

// Whether the feature is an ore in which each block's fate depends on that block alone, and draws
// no random number.
bool sc_is_plain_vein(const sc_configured_feature *feature);

// Places a placed feature that belongs to another feature or to a structure. No biome lists such a
// feature, so its biome filter lets every position through.
bool sc_place_placed_feature(sc_worldgen_level *level, const sc_placed_feature *placed,
                             sc_random *random, sc_pos origin);
