#include "worldgen/features/versioned_types.h"

#include "sim/data/identifier.h"

typedef enum { ADDED, REMOVED } fate;

enum { MOST_NAMES = 12 };

// The types that one change added or removed. Every format has a type that is not listed.
static const struct {
    const char *what;
    fate fate;
    int change;
    const char *names[MOST_NAMES];
} changed_types[] = {
    {"feature type",
     REMOVED,
     SC_PATCHES_BY_PLACEMENT,
     {"random_patch", "flower", "no_bonemeal_flower"}},
    {"feature type", REMOVED, SC_CONFIGURED_GROUND, {"forest_rock", "ice_spike"}},
    {"feature type", ADDED, SC_CONFIGURED_GROUND, {"block_blob", "spike"}},
    {"feature type",
     REMOVED,
     SC_CONFIGURED_SPELEOTHEMS,
     {"pointed_dripstone", "dripstone_cluster"}},
    {"feature type", ADDED, SC_CONFIGURED_SPELEOTHEMS, {"speleothem", "speleothem_cluster"}},
    {"feature type",
     ADDED,
     SC_SULFUR_FEATURE_TYPES,
     {"sequence", "template", "weighted_random_selector"}},
    {"feature type",
     REMOVED,
     SC_COMPOSED_FEATURES,
     {"basalt_columns", "basalt_pillar", "coral_mushroom", "desert_well", "glowstone_blob", "kelp",
      "nether_forest_vegetation", "sea_pickle", "seagrass", "twisting_vines", "weeping_vines"}},
    {"feature type",
     ADDED,
     SC_COMPOSED_FEATURES,
     {"end_podium", "overlay", "projected_random_patchy_square", "random_neighbor_spread",
      "single_block_pillar", "stepped_column_cluster"}},
    {"placement modifier", REMOVED, SC_COMPOSED_FEATURES, {"random_offset"}},
    {"placement modifier",
     ADDED,
     SC_COMPOSED_FEATURES,
     {"cuboid", "offset", "random_chance", "randomly_selected"}},
    {"block predicate", ADDED, SC_SULFUR_FEATURE_TYPES, {"matching_biomes"}},
    {"block predicate", ADDED, SC_COMPOSED_FEATURES, {"height_range", "volume_match"}},
    {"rule test", ADDED, SC_COMPOSED_FEATURES, {"all_of", "any_of", "height_match", "not"}},
    {"block state provider", ADDED, SC_RULE_BASED_PROVIDER_TYPE, {"rule_based_state_provider"}},
    {"block state provider",
     REMOVED,
     SC_PROVIDER_REGISTRY,
     {"simple_state_provider", "weighted_state_provider", "rotated_block_provider",
      "randomized_int_state_provider", "rule_based_state_provider", "noise_provider",
      "noise_threshold_provider", "dual_noise_provider"}},
    {"block state provider",
     ADDED,
     SC_PROVIDER_REGISTRY,
     {"simple", "weighted", "rotated", "randomized_int", "rule_based", "noise", "noise_threshold",
      "dual_noise", "random_block", "copy_properties"}},
    {"trunk placer", ADDED, SC_POPLAR_PLACERS, {"poplar_trunk_placer"}},
    {"foliage placer", ADDED, SC_POPLAR_PLACERS, {"poplar_foliage_placer"}},
    {"tree decorator", ADDED, SC_POPLAR_PLACERS, {"shelf_mushroom"}},
    {"structure placement", ADDED, SC_ORIGIN_PLACEMENT, {"dimension_origin"}},
};

static bool is_among(const char *name, const char *const *names) {
    for (int i = 0; i < MOST_NAMES && names[i]; i++)
        if (sc_names_vanilla(name, names[i]))
            return true;
    return false;
}

bool sc_doc_require_type(const sc_doc *doc, const cJSON *field, const char *what) {
    const char *name = cJSON_GetStringValue(field);
    for (size_t i = 0; name && i < G_N_ELEMENTS(changed_types); i++) {
        bool is_added = changed_types[i].fate == ADDED;
        if (sc_doc_has_change(doc, changed_types[i].change) != is_added &&
            strcmp(changed_types[i].what, what) == 0 && is_among(name, changed_types[i].names))
            return sc_doc_fail(
                doc, field, "the %s \"%s\" was %s in %s, and this pack is read as %s", what, name,
                is_added ? "added" : "removed", sc_games[changed_types[i].change].name,
                (doc->schema ? doc->schema : sc_default_game())->name);
    }
    return true;
}

int sc_doc_type(const sc_doc *doc, const cJSON *object, const char *key, const char *what,
                const char *const *short_names, int count) {
    int index = sc_doc_choice(doc, object, key, what, short_names, count);
    return sc_doc_require_type(doc, sc_json_get(object, key), what) ? index : 0;
}
