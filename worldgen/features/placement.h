// Placed features: the modifiers that turn one position into those where a feature is tried.
#pragma once

#include "worldgen/features/settings.h"

struct sc_placed_feature {
    const char *id; // NULL for one that is written in place
    const sc_feature *feature;
    const struct sc_modifier *modifiers;
    int32_t modifier_count;
};

typedef struct {
    const sc_placed_feature **items;
    int32_t count;
} sc_placed_list;

// The field is a list of them, one id or a #tag.
sc_placed_list sc_doc_placed_features(sc_feature_loader *loader, const sc_doc *doc,
                                      const cJSON *field);

// Reads the "placement" of `json`.
void sc_read_modifiers(sc_feature_loader *loader, const sc_doc *doc, const cJSON *json,
                       sc_placed_feature *placed);

// Its biome filter lets through only `biomes`, or everything if that is NULL.
bool sc_place_in_biomes(sc_worldgen_level *level, const sc_placed_feature *placed,
                        const sc_biome_set *biomes, sc_random *random, sc_pos origin);
