// The game's FeatureSorter: it puts the placed features of all of a dimension's biomes into one
// order. Features run in that order, and a feature's index in it is part of its seed.
#pragma once

#include "worldgen/features/placed_feature.h"
#include "worldgen/terrain/flat.h"

// The number of values of the game's GenerationStep.Decoration.
enum { SC_DECORATION_STEPS = 11 };

// A placed feature in one decoration step.
typedef struct {
    const sc_placed_feature *placed;
    int32_t step, index;    // the index counts from 0 in each step
    sc_biome_set listed_by; // the biomes that list it in this step
    sc_biome_set biomes;    // those that list it in any step, which its biome filter accepts
} sc_sorted_feature;

// Sorted by step and then by index. The functions that return one leave it for the caller to own.
typedef SC_LIST(sc_sorted_feature) sc_sorted_features;

// Loads and sorts the features of all the loader's biomes. It fails if two biomes disagree on the
// order of their features, which the game calls a feature order cycle.
sc_sorted_features sc_sort_features(sc_feature_loader *loader, sc_error *error);

// Does the same for a superflat world, which has one biome. `json` is the flat generator's
// "settings".
sc_sorted_features sc_sort_flat_features(sc_feature_loader *loader, const sc_doc *doc,
                                         const cJSON *json, const sc_flat_layers *layers);

// The steps' names, from "raw_generation" on. A biome may list further steps, which have no name.
extern const char *const sc_decoration_step_names[SC_DECORATION_STEPS];
