// Features that place no block themselves, but choose among other placed features, run them in
// turn or scatter them.
#include "worldgen/features/placed_feature.h"
#include "worldgen/features/types.h"

typedef struct {
    sc_placed_features features;
    float *chances;     // for random_selector; the last feature is the default, and has none
    sc_weights weights; // for weighted_random_selector
} selector;

static selector *new_selector(sc_feature_loader *loader, int32_t count) {
    selector *made = SC_NEW_CONFIG(loader, selector);
    made->features.items = SC_ARENA_NEW(loader->arena, const sc_placed_feature *, (size_t)count);
    return made;
}

static void add(selector *to, sc_feature_loader *loader, const sc_doc *doc, const cJSON *json,
                const char *key) {
    to->features.items[to->features.count++] = sc_doc_placed_feature(loader, doc, json, key);
}

static bool place_one(sc_worldgen_level *level, const selector *from, int32_t index,
                      sc_random *random, sc_pos origin) {
    return sc_place_placed_feature(level, from->features.items[index], random, origin);
}

static const void *read_chances(sc_feature_loader *loader, const sc_doc *doc, const cJSON *json) {
    const cJSON *entries = sc_doc_array(doc, json, "features"), *entry;
    selector *made = new_selector(loader, cJSON_GetArraySize(entries) + 1);
    made->chances = SC_ARENA_NEW(loader->arena, float, (size_t)cJSON_GetArraySize(entries));
    cJSON_ArrayForEach (entry, entries) {
        made->chances[made->features.count] = sc_doc_chance(doc, entry, "chance");
        add(made, loader, doc, entry, "feature");
    }
    add(made, loader, doc, json, "default");
    return made;
}

// random_selector: each feature in turn gets a draw against its chance, and the first to win is
// placed.
static bool place_by_chance(sc_worldgen_level *level, const void *config, sc_random *random,
                            sc_pos origin) {
    const selector *from = config;
    int32_t index = 0;
    while (index + 1 < from->features.count && sc_random_float(random) >= from->chances[index])
        index++;
    return place_one(level, from, index, random, origin);
}

static const void *read_weights(sc_feature_loader *loader, const sc_doc *doc, const cJSON *json) {
    const cJSON *entries = sc_doc_array(doc, json, "features"), *entry;
    selector *made = new_selector(loader, cJSON_GetArraySize(entries));
    made->weights = sc_doc_weights(loader->arena, doc, entries);
    cJSON_ArrayForEach (entry, entries)
        add(made, loader, doc, entry, "data");
    return made;
}

// weighted_random_selector.
static bool place_by_weight(sc_worldgen_level *level, const void *config, sc_random *random,
                            sc_pos origin) {
    const selector *from = config;
    return place_one(level, from, sc_draw_weighted(&from->weights, random), random, origin);
}

static const void *read_pair(sc_feature_loader *loader, const sc_doc *doc, const cJSON *json) {
    selector *made = new_selector(loader, 2);
    add(made, loader, doc, json, "feature_false");
    add(made, loader, doc, json, "feature_true");
    return made;
}

// random_boolean_selector.
static bool place_by_boolean(sc_worldgen_level *level, const void *config, sc_random *random,
                             sc_pos origin) {
    return place_one(level, config, sc_random_bool(random) ? 1 : 0, random, origin);
}

static const void *read_list(sc_feature_loader *loader, const sc_doc *doc, const cJSON *json) {
    const cJSON *field = sc_doc_field(doc, json, "features");
    selector *made = SC_NEW_CONFIG(loader, selector);
    made->features = sc_doc_placed_features(loader, doc, field);
    if (made->features.count == 0)
        sc_doc_fail(doc, field, "the list is empty");
    return made;
}

// simple_random_selector: each feature is as likely as the others.
static bool place_any(sc_worldgen_level *level, const void *config, sc_random *random,
                      sc_pos origin) {
    const selector *from = config;
    return place_one(level, from, sc_random_below(random, from->features.count), random, origin);
}

// sequence: places the features in turn, and stops at the first that fails.
static bool place_sequence(sc_worldgen_level *level, const void *config, sc_random *random,
                           sc_pos origin) {
    const selector *from = config;
    for (int32_t i = 0; i < from->features.count; i++)
        if (!place_one(level, from, i, random, origin))
            return false;
    return true;
}

// overlay: places all the features, whether or not the earlier ones succeed.
static bool place_overlay(sc_worldgen_level *level, const void *config, sc_random *random,
                          sc_pos origin) {
    const selector *from = config;
    bool any = false;
    for (int32_t i = 0; i < from->features.count; i++)
        any |= place_one(level, from, i, random, origin);
    return any;
}

// The game sets no upper limits, so these are our own.
enum { MAX_PATCH_TRIES = 1 << 20, MAX_PATCH_SPREAD = 1 << 16 };

typedef struct {
    const sc_placed_feature *feature;
    int32_t tries, xz_spread, y_spread;
} patch_config;

static const void *read_patch(sc_feature_loader *loader, const sc_doc *doc, const cJSON *json) {
    patch_config *made = SC_NEW_CONFIG(loader, patch_config);
    made->feature = sc_doc_placed_feature(loader, doc, json, "feature");
    made->tries = sc_doc_int_or(doc, json, "tries", 1, MAX_PATCH_TRIES, 128);
    made->xz_spread = sc_doc_int_or(doc, json, "xz_spread", 0, MAX_PATCH_SPREAD, 7);
    made->y_spread = sc_doc_int_or(doc, json, "y_spread", 0, MAX_PATCH_SPREAD, 3);
    return made;
}

// random_patch, flower and no_bonemeal_flower: many tries, of which most are near the origin.
static bool place_patch(sc_worldgen_level *level, const void *config, sc_random *random,
                        sc_pos origin) {
    const patch_config *self = config;
    bool any = false;
    for (int32_t left = self->tries; left > 0; left--) {
        sc_pos pos = origin;
        pos.x += sc_draw_spread(random, self->xz_spread + 1);
        pos.y += sc_draw_spread(random, self->y_spread + 1);
        pos.z += sc_draw_spread(random, self->xz_spread + 1);
        any |= sc_place_placed_feature(level, self->feature, random, pos);
    }
    return any;
}

const sc_placed_feature *sc_scattered_feature(const sc_configured_feature *feature) {
    return feature->type->place == place_patch ? ((const patch_config *)feature->config)->feature
                                               : NULL;
}

// no_op.
//
// Unverified: no capture holds one. That it reports success rests on the project's own tests.
static bool place_nothing(sc_worldgen_level *level, const void *config, sc_random *random,
                          sc_pos origin) {
    return true;
}

const sc_feature_type sc_selector_feature_types[] = {
    {"random_selector", read_chances, place_by_chance},
    {"weighted_random_selector", read_weights, place_by_weight},
    {"random_boolean_selector", read_pair, place_by_boolean},
    {"simple_random_selector", read_list, place_any},
    {"sequence", read_list, place_sequence},
    {"overlay", read_list, place_overlay},
    {"random_patch", read_patch, place_patch},
    {"flower", read_patch, place_patch},
    {"no_bonemeal_flower", read_patch, place_patch},
    {"no_op", NULL, place_nothing},
    {0},
};
