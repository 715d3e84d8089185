// The table of the feature types that grow plants.
#include "worldgen/features/plants/types.h"

const sc_feature_type sc_plant_feature_types[] = {
    {"bamboo", sc_read_probability, sc_place_bamboo},
    {"chorus_plant", NULL, sc_place_chorus_plant},
    {"coral_claw", sc_read_corals, sc_place_coral_claw},
    {"coral_mushroom", sc_read_corals, sc_place_coral_mushroom},
    {"coral_tree", sc_read_corals, sc_place_coral_tree},
    {"fallen_tree", sc_read_fallen_tree, sc_place_fallen_tree},
    {"huge_brown_mushroom", sc_read_huge_mushroom, sc_place_brown_mushroom},
    {"huge_fungus", sc_read_huge_fungus, sc_place_huge_fungus},
    {"huge_red_mushroom", sc_read_huge_mushroom, sc_place_red_mushroom},
    {"kelp", NULL, sc_place_kelp},
    {"multiface_growth", sc_read_multiface_growth, sc_place_multiface_growth},
    {"nether_forest_vegetation", sc_read_nether_vegetation, sc_place_nether_vegetation},
    {"root_system", sc_read_root_system, sc_place_root_system},
    {"sea_pickle", sc_read_sea_pickle, sc_place_sea_pickle},
    {"seagrass", sc_read_probability, sc_place_seagrass},
    {"tree", sc_read_tree, sc_place_tree},
    {"twisting_vines", sc_read_twisting_vines, sc_place_twisting_vines},
    {"vegetation_patch", sc_read_vegetation_patch, sc_place_vegetation_patch},
    {"vines", NULL, sc_place_vines},
    {"waterlogged_vegetation_patch", sc_read_vegetation_patch,
     sc_place_waterlogged_vegetation_patch},
    {"weeping_vines", NULL, sc_place_weeping_vines},
    {NULL, NULL, NULL},
};

// Reads a config whose only field is "probability", and returns a pointer to that float.
const void *sc_read_probability(sc_feature_loader *loader, const sc_doc *doc, const cJSON *json) {
    float *probability = SC_NEW_CONFIG(loader, float);
    *probability = sc_doc_chance(doc, json, "probability");
    return probability;
}
