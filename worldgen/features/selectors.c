// Features that only choose among, or run through, other features.
#include "worldgen/features/placement.h"
#include "worldgen/features/types.h"

typedef struct {
    sc_placed_list features;
    float *chances; // one fewer than the features
    sc_weights weights;
} selector;

static selector *new_selector(sc_feature_loader *loader, int32_t count) {
    selector *made = SC_NEW_SETTINGS(loader, selector);
    made->features.items = SC_ARENA_NEW(loader->arena, const sc_placed_feature *, (size_t)count);
    return made;
}

static void add(selector *to, sc_feature_loader *loader, const sc_doc *doc, const cJSON *json,
                const char *key) {
    to->features.items[to->features.count++] = sc_doc_placed_feature(loader, doc, json, key);
}

static bool place_one(sc_worldgen_level *level, const selector *from, int32_t index,
                      sc_random *random, sc_pos origin) {
    return sc_place_placed(level, from->features.items[index], random, origin);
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

static bool place_by_chance(sc_worldgen_level *level, const void *settings, sc_random *random,
                            sc_pos origin) {
    const selector *from = settings;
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

static bool place_by_weight(sc_worldgen_level *level, const void *settings, sc_random *random,
                            sc_pos origin) {
    const selector *from = settings;
    return place_one(level, from, sc_draw_weighted(&from->weights, random), random, origin);
}

static const void *read_pair(sc_feature_loader *loader, const sc_doc *doc, const cJSON *json) {
    selector *made = new_selector(loader, 2);
    add(made, loader, doc, json, "feature_false");
    add(made, loader, doc, json, "feature_true");
    return made;
}

static bool place_by_coin(sc_worldgen_level *level, const void *settings, sc_random *random,
                          sc_pos origin) {
    return place_one(level, settings, sc_random_bool(random), random, origin);
}

static const void *read_list(sc_feature_loader *loader, const sc_doc *doc, const cJSON *json) {
    const cJSON *field = sc_doc_field(doc, json, "features");
    selector *made = SC_NEW_SETTINGS(loader, selector);
    made->features = sc_doc_placed_features(loader, doc, field);
    if (made->features.count == 0)
        sc_doc_fail(doc, field, "the list is empty");
    return made;
}

static bool place_any(sc_worldgen_level *level, const void *settings, sc_random *random,
                      sc_pos origin) {
    const selector *from = settings;
    return place_one(level, from, sc_random_below(random, from->features.count), random, origin);
}

static bool place_each(sc_worldgen_level *level, const void *settings, sc_random *random,
                       sc_pos origin) {
    const selector *from = settings;
    for (int32_t i = 0; i < from->features.count; i++)
        if (!place_one(level, from, i, random, origin))
            return false;
    return true;
}

static bool place_nothing(sc_worldgen_level *level, const void *settings, sc_random *random,
                          sc_pos origin) {
    return true;
}

const sc_feature_type sc_selector_feature_types[] = {
    {"random_selector", read_chances, place_by_chance},
    {"weighted_random_selector", read_weights, place_by_weight},
    {"random_boolean_selector", read_pair, place_by_coin},
    {"simple_random_selector", read_list, place_any},
    {"sequence", read_list, place_each},
    {"no_op", NULL, place_nothing},
    {0},
};
