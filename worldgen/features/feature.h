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

#include "sim/data/value_providers.h"
#include "worldgen/features/versioned_types.h"
#include "worldgen/features/worldgen_level.h"

typedef struct sc_feature_loader sc_feature_loader;
typedef struct sc_configured_feature sc_configured_feature;
typedef struct sc_placed_feature sc_placed_feature;

// A feature type: the game's Feature. A table of these ends with a row of NULLs.
typedef struct {
    const char *name; // without `minecraft:`
    // Compiles the object with the feature's settings into the loader's arena. It is NULL for a
    // type that has none. A failure goes to the document's error, and nothing is placed after one.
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

    GHashTable *configured, *placed, *providers; // what has been compiled so far, by id
    int32_t depth; // how many features are being read, one inside another
};

// Makes the loader ready for use. Fill in the members above `configured` first.
void sc_feature_loader_open(sc_feature_loader *loader);

// Frees the loader's tables. The features last as long as its arena.
void sc_feature_loader_close(sc_feature_loader *loader);

// Returns whether the version that is simulated has the change. That decides how a feature behaves,
// whereas sc_doc_has_change decides how it is read.
static inline bool sc_loader_has(const sc_feature_loader *loader, int change) {
    return sc_game_has(sc_packs_game(loader->packs), change);
}

// Compiles one entry of a registry. `id` is NULL for one that is written inline.
typedef void *sc_entry_reader(sc_feature_loader *loader, const sc_doc *doc, const cJSON *json,
                              const char *id);

// Returns the entry that `field` names or holds, or NULL on failure. `kind` is its folder in a
// pack, and `known` is the loader's table for that kind.
void *sc_load_entry(sc_feature_loader *loader, const sc_doc *from, const cJSON *field,
                    const char *kind, GHashTable *known, sc_entry_reader *read);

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
// number, or a patch of such a feature. If it is, `state` is set.
bool sc_is_plain_block(const sc_configured_feature *feature, sc_state *state);

// Returns the feature that a random_patch or a patch of flowers scatters, or NULL for any other
// type.
const sc_placed_feature *sc_scattered_feature(const sc_configured_feature *feature);

// Whether the feature is an ore in which each block's fate depends on that block alone, and draws
// no random number.
bool sc_is_plain_vein(const sc_configured_feature *feature);

// Places a placed feature that belongs to another feature or to a structure. No biome lists such a
// feature, so its biome filter lets every position through.
bool sc_place_placed_feature(sc_worldgen_level *level, const sc_placed_feature *placed,
                             sc_random *random, sc_pos origin);
