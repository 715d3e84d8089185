#include "sim/data/value_providers.h"

#include "sim/data/dimension.h"
#include "sim/data/game/feature_changes.h"
#include "sim/data/game/terrain_changes.h"

// These limits keep sums of weights and differences of bounds from overflowing.
enum { MAX_TOTAL_WEIGHT = 1 << 30, MAX_MAGNITUDE = 1 << 24 };

int32_t sc_doc_vertical_anchor(const sc_doc *doc, const cJSON *object, const char *key,
                               sc_height_range range) {
    const cJSON *anchor = sc_doc_object(doc, object, key);
    if (sc_json_get(anchor, "above_bottom"))
        return range.min_y + sc_doc_int(doc, anchor, "above_bottom", SC_LOWEST_Y, SC_HIGHEST_Y);
    if (sc_json_get(anchor, "below_top"))
        return range.min_y + range.height - 1 -
               sc_doc_int(doc, anchor, "below_top", SC_LOWEST_Y, SC_HIGHEST_Y);
    if (sc_doc_has_change(doc, SC_ANCHORS_FROM_SEA_LEVEL) &&
        sc_json_get(anchor, "relative_to_sea_level"))
        return range.sea_level +
               sc_doc_int(doc, anchor, "relative_to_sea_level", SC_LOWEST_Y, SC_HIGHEST_Y);
    return sc_doc_int(doc, anchor, "absolute", SC_LOWEST_Y, SC_HIGHEST_Y);
}

sc_float_provider sc_doc_float_provider(const sc_doc *doc, const cJSON *object, const char *key) {
    static const char *const kinds[] = {"constant", "uniform", "trapezoid", "clamped_normal"};
    // The names of the two bounds, by kind.
    static const char *const lows[] = {"value", "min_inclusive", "min", "min"};
    static const char *const highs[] = {"value", "max_exclusive", "max", "max"};
    const cJSON *json = sc_doc_field(doc, object, key);
    if (!cJSON_IsObject(json))
        return (sc_float_provider){.kind = SC_FLOAT_CONSTANT, .min = sc_doc_float(doc, json, NULL)};
    sc_float_provider provider = {
        .kind = sc_doc_choice(doc, json, "type", "float provider", kinds, G_N_ELEMENTS(kinds))};
    provider.min = sc_doc_float(doc, json, lows[provider.kind]);
    provider.max = sc_doc_float(doc, json, highs[provider.kind]);
    if (provider.max < provider.min)
        sc_doc_fail(doc, json, "the maximum is below the minimum");
    if (provider.kind == SC_FLOAT_TRAPEZOID)
        provider.plateau = sc_doc_float(doc, json, "plateau");
    if (provider.kind == SC_FLOAT_CLAMPED_NORMAL) {
        provider.mean = sc_doc_float(doc, json, "mean");
        provider.deviation = sc_doc_float(doc, json, "deviation");
    }
    return provider;
}

float sc_draw_float(const sc_float_provider *provider, sc_random *random) {
    switch (provider->kind) {
    case SC_FLOAT_UNIFORM: return sc_random_between(random, provider->min, provider->max);
    case SC_FLOAT_TRAPEZOID: {
        float span = provider->max - provider->min, ramp = (span - provider->plateau) / 2.0F;
        float partial = provider->min + sc_random_float(random) * (span - ramp);
        return partial + sc_random_float(random) * ramp;
    }
    case SC_FLOAT_CLAMPED_NORMAL:
        return (float)sc_clamp(provider->mean +
                                   (float)sc_random_gaussian(random) * provider->deviation,
                               provider->min, provider->max);
    default: return provider->min;
    }
}

static void read_weighted(sc_height_provider *provider, sc_arena *arena, const sc_doc *doc,
                          const cJSON *json, sc_height_range range) {
    const cJSON *entries = sc_doc_array(doc, json, "distribution"), *entry;
    provider->entries =
        SC_ARENA_NEW(arena, sc_height_provider, (size_t)cJSON_GetArraySize(entries));
    sc_height_provider *next = provider->entries;
    cJSON_ArrayForEach (entry, entries) {
        *next = sc_doc_height_provider(arena, doc, entry, "data", range);
        next->weight =
            sc_doc_int(doc, entry, "weight", 0, MAX_TOTAL_WEIGHT - provider->total_weight);
        provider->total_weight += next->weight;
        next++;
    }
    if (provider->total_weight == 0)
        sc_doc_fail(doc, entries, "no entry has any weight");
}

sc_height_provider sc_doc_height_provider(sc_arena *arena, const sc_doc *doc, const cJSON *object,
                                          const char *key, sc_height_range range) {
    static const char *const kinds[] = {"constant",         "uniform",
                                        "biased_to_bottom", "very_biased_to_bottom",
                                        "trapezoid",        "weighted_list"};
    const cJSON *json = sc_doc_object(doc, object, key);
    if (!sc_json_get(json, "type"))
        return (sc_height_provider){.kind = SC_HEIGHT_CONSTANT,
                                    .min = sc_doc_vertical_anchor(doc, json, NULL, range)};
    sc_height_provider provider = {
        .kind = sc_doc_choice(doc, json, "type", "height provider", kinds, G_N_ELEMENTS(kinds))};
    if (provider.kind == SC_HEIGHT_CONSTANT) {
        provider.min = sc_doc_vertical_anchor(doc, json, "value", range);
    } else if (provider.kind == SC_HEIGHT_WEIGHTED) {
        read_weighted(&provider, arena, doc, json, range);
    } else {
        provider.min = sc_doc_vertical_anchor(doc, json, "min_inclusive", range);
        provider.max = sc_doc_vertical_anchor(doc, json, "max_inclusive", range);
        provider.inner =
            sc_json_get(json, "inner") ? sc_doc_int(doc, json, "inner", 1, SC_MAX_HEIGHT) : 1;
        provider.plateau =
            sc_json_get(json, "plateau") ? sc_doc_int(doc, json, "plateau", 0, SC_MAX_HEIGHT) : 0;
    }
    return provider;
}

// Draws from `low` to `high` inclusive, but draws nothing where there is no choice.
static int32_t draw_up_to(sc_random *random, int32_t low, int32_t high) {
    return low >= high ? low : sc_random_inclusive(random, low, high);
}

// Each draw bounds the next, which favours low heights: two draws for biased_to_bottom, and three
// for very_biased_to_bottom.
static int32_t draw_biased(const sc_height_provider *provider, sc_random *random) {
    int32_t min = provider->min, inner = provider->inner, room = provider->max - min - inner + 1;
    if (room <= 0)
        return min;
    // Unverified: the vanilla pack has no biased_to_bottom height, so no capture checks it. It has
    // the form of the IntProvider of that name, which the pack does use.
    if (provider->kind == SC_HEIGHT_BIASED)
        return min + sc_random_below(random, sc_random_below(random, room) + inner);
    int32_t ceiling = draw_up_to(random, min, draw_up_to(random, min + inner, provider->max) - 1);
    return draw_up_to(random, min, ceiling - 1 + inner);
}

// The sum of two uniform draws, whose distribution is flat in the middle for `plateau` values.
static int32_t draw_trapezoid(sc_random *random, int32_t min, int32_t max, int32_t plateau) {
    int32_t span = max - min;
    if (plateau >= span)
        return sc_random_inclusive(random, min, max);
    int32_t ramp = (span - plateau) / 2,
            partial = min + sc_random_inclusive(random, 0, span - ramp);
    return partial + sc_random_inclusive(random, 0, ramp);
}

int32_t sc_draw_height(const sc_height_provider *provider, sc_random *random) {
    // Unverified: the vanilla pack has no weighted_list of heights, so no capture checks it. It
    // chooses an entry as a weighted_list of numbers does.
    if (provider->kind == SC_HEIGHT_WEIGHTED) {
        const sc_height_provider *entry = provider->entries;
        for (int32_t roll = sc_random_below(random, provider->total_weight); roll >= entry->weight;
             entry++)
            roll -= entry->weight;
        return sc_draw_height(entry, random);
    }
    if (provider->kind == SC_HEIGHT_BIASED || provider->kind == SC_HEIGHT_VERY_BIASED)
        return draw_biased(provider, random);
    if (provider->kind == SC_HEIGHT_CONSTANT || provider->max < provider->min)
        return provider->min;
    return provider->kind == SC_HEIGHT_UNIFORM
               ? sc_random_inclusive(random, provider->min, provider->max)
               : draw_trapezoid(random, provider->min, provider->max, provider->plateau);
}

static void read_weighted_ints(sc_int_provider *provider, sc_arena *arena, const sc_doc *doc,
                               const cJSON *json) {
    const cJSON *entries = sc_doc_array(doc, json, "distribution"), *entry;
    provider->entries = SC_ARENA_NEW(arena, sc_int_provider, (size_t)cJSON_GetArraySize(entries));
    sc_int_provider *next = provider->entries;
    provider->min = MAX_MAGNITUDE;
    provider->max = -MAX_MAGNITUDE;
    cJSON_ArrayForEach (entry, entries) {
        *next = sc_doc_int_provider(arena, doc, entry, "data", -MAX_MAGNITUDE, MAX_MAGNITUDE);
        next->weight =
            sc_doc_int(doc, entry, "weight", 0, MAX_TOTAL_WEIGHT - provider->total_weight);
        provider->min = MIN(provider->min, next->min);
        provider->max = MAX(provider->max, next->max);
        provider->total_weight += next->weight;
        next++;
    }
    if (provider->total_weight == 0)
        sc_doc_fail(doc, entries, "no entry has any weight");
}

static int32_t read_int(const sc_doc *doc, const cJSON *json, const char *key) {
    return sc_doc_int(doc, json, key, -MAX_MAGNITUDE, MAX_MAGNITUDE);
}

static sc_int_provider read_int_provider(sc_arena *arena, const sc_doc *doc, const cJSON *json) {
    static const char *const kinds[] = {
        "constant",       "uniform",   "biased_to_bottom", "clamped",
        "clamped_normal", "trapezoid", "weighted_list",    "very_biased_to_bottom"};
    int known =
        sc_doc_has_change(doc, SC_VERY_BIASED_INTS) ? G_N_ELEMENTS(kinds) : SC_INT_VERY_BIASED;
    sc_int_provider provider = {0};
    if (cJSON_IsObject(json))
        provider.kind = sc_doc_choice(doc, json, "type", "int provider", kinds, known);
    if (provider.kind == SC_INT_TRAPEZOID && !sc_doc_has_change(doc, SC_PATCHES_BY_PLACEMENT))
        sc_doc_fail(doc, json, "the int provider \"trapezoid\" was added in %s",
                    sc_games[SC_PATCHES_BY_PLACEMENT].name);
    if (provider.kind == SC_INT_CONSTANT) {
        provider.min = provider.max = read_int(doc, json, cJSON_IsObject(json) ? "value" : NULL);
    } else if (provider.kind == SC_INT_WEIGHTED) {
        read_weighted_ints(&provider, arena, doc, json);
    } else {
        bool is_trapezoid = provider.kind == SC_INT_TRAPEZOID;
        provider.min = read_int(doc, json, is_trapezoid ? "min" : "min_inclusive");
        provider.max = read_int(doc, json, is_trapezoid ? "max" : "max_inclusive");
        provider.plateau = is_trapezoid ? sc_doc_int(doc, json, "plateau", 0, MAX_MAGNITUDE) : 0;
    }
    if (provider.max < provider.min)
        sc_doc_fail(doc, json, "the maximum is below the minimum");
    if (provider.kind == SC_INT_CLAMPED_NORMAL) {
        provider.mean = sc_doc_float(doc, json, "mean");
        provider.deviation = sc_doc_float(doc, json, "deviation");
    }
    if (provider.kind == SC_INT_CLAMPED) {
        sc_int_provider source = read_int_provider(arena, doc, sc_doc_field(doc, json, "source"));
        int32_t min = CLAMP(source.min, provider.min, provider.max);
        provider.max = CLAMP(source.max, provider.min, provider.max);
        provider.min = min;
        provider.entries = sc_arena_copy(arena, &source, sizeof source);
    }
    return provider;
}

sc_int_provider sc_doc_int_provider(sc_arena *arena, const sc_doc *doc, const cJSON *object,
                                    const char *key, int32_t low, int32_t high) {
    const cJSON *json = sc_doc_field(doc, object, key);
    sc_int_provider provider = read_int_provider(arena, doc, json);
    if (provider.min < low || provider.max > high)
        sc_doc_fail(doc, json, "it gives %d to %d, which is not within %d to %d", provider.min,
                    provider.max, low, high);
    return provider;
}

int32_t sc_draw_int(const sc_int_provider *provider, sc_random *random) {
    int32_t min = provider->min, max = provider->max;
    const sc_int_provider *entry = provider->entries;
    switch (provider->kind) {
    case SC_INT_UNIFORM: return sc_random_inclusive(random, min, max);
    case SC_INT_BIASED:
        return min + sc_random_below(random, sc_random_below(random, max - min + 1) + 1);
    case SC_INT_VERY_BIASED: {
        int32_t biased = sc_random_below(random, sc_random_below(random, max - min + 1) + 1);
        return min + sc_random_below(random, biased + 1);
    }
    case SC_INT_CLAMPED: {
        int32_t drawn = sc_draw_int(entry, random);
        return CLAMP(drawn, min, max);
    }
    case SC_INT_CLAMPED_NORMAL:
        return sc_to_int(sc_clamp(
            provider->mean + (float)sc_random_gaussian(random) * provider->deviation, min, max));
    case SC_INT_TRAPEZOID:
        // The game draws a triangle that is centred on 0 in a way of its own.
        if (provider->plateau == 0 && max == -min)
            return sc_draw_spread(random, max + 1);
        // Unverified: the vanilla pack has no other trapezoid of numbers, so no capture checks
        // this. It draws as a trapezoid of heights does.
        return draw_trapezoid(random, min, max, provider->plateau);
    case SC_INT_WEIGHTED:
        for (int32_t roll = sc_random_below(random, provider->total_weight); roll >= entry->weight;
             entry++)
            roll -= entry->weight;
        return sc_draw_int(entry, random);
    default: return min;
    }
}
