// Placed features (PlacedFeature), and the placement modifiers (PlacementModifier) that turn one
// position into all those where the configured feature is tried.
#pragma once

#include "worldgen/features/config.h"

// A configured feature with its placement modifiers, in the order in which they run.
struct sc_placed_feature {
    const char *id; // NULL for one that is written inline
    const sc_configured_feature *feature;
    const struct sc_placement_modifier *modifiers;
    int32_t modifier_count;
};

// Returns the name that reports give it: its id, or else its feature's type.
static inline const char *sc_placed_feature_name(const sc_placed_feature *placed) {
    return placed->id ? placed->id : placed->feature->type->name;
}

// Placed features, in the loader's arena.
typedef struct {
    const sc_placed_feature **items;
    int32_t count;
} sc_placed_features;

// Reads a field that is a list of placed features, one of them, or a #tag.
sc_placed_features sc_doc_placed_features(sc_feature_loader *loader, const sc_doc *doc,
                                          const cJSON *field);

// Reads the "placement" array of `json` into the modifiers of `placed`.
void sc_read_placement_modifiers(sc_feature_loader *loader, const sc_doc *doc, const cJSON *json,
                                 sc_placed_feature *placed);

// Runs the modifiers from `origin`, and tries the feature at each position that they give. The
// biome filter lets through only `biomes`, or everything if that is NULL. Returns whether any try
// succeeded.
bool sc_place_in_biomes(sc_worldgen_level *level, const sc_placed_feature *placed,
                        const sc_biome_set *biomes, sc_random *random, sc_pos origin);

// Whether the feature is known to draw the same random numbers whatever blocks it finds, as a patch
// of grass does. It then tries the same columns in every order of decoration, unless another height
// changes what its biome filter says, or whether a vein reaches the ground.
bool sc_has_fixed_draws(const sc_placed_feature *placed);
