// All of the arithmetic is in floats, as in the game.
//
// Unverified: no capture of the game checks these apart from "linear" and "add".
#include "sim/loot/enchantments/values.h"

#include "sim/base/power.h"

float sc_level_based_value(const sc_doc *doc, const cJSON *object, const char *key, int32_t level) {
    enum { LINEAR, CLAMPED, EXPONENT, FRACTION, SQUARED, LOOKUP };
    static const char *const kinds[] = {"linear",   "clamped",        "exponent",
                                        "fraction", "levels_squared", "lookup"};
    const cJSON *json = sc_doc_field(doc, object, key);
    if (!cJSON_IsObject(json) || sc_failed(doc->error))
        return sc_doc_float(doc, json, NULL);
    switch (sc_doc_choice(doc, json, "type", "level-based value", kinds, G_N_ELEMENTS(kinds))) {
    case LINEAR:
        return sc_doc_float(doc, json, "base") +
               sc_doc_float(doc, json, "per_level_above_first") * (float)(level - 1);
    case CLAMPED:
        return (float)sc_clamp(sc_level_based_value(doc, json, "value", level),
                               sc_doc_float(doc, json, "min"), sc_doc_float(doc, json, "max"));
    case EXPONENT:
        return (float)sc_power(sc_level_based_value(doc, json, "base", level),
                               sc_level_based_value(doc, json, "power", level));
    case FRACTION: {
        float denominator = sc_level_based_value(doc, json, "denominator", level);
        return denominator == 0 ? 0
                                : sc_level_based_value(doc, json, "numerator", level) / denominator;
    }
    case SQUARED: return (float)(level * level) + sc_doc_float(doc, json, "added");
    default: {
        const cJSON *listed = cJSON_GetArrayItem(sc_doc_array(doc, json, "values"), level - 1);
        return listed ? sc_level_based_value(doc, listed, NULL, level)
                      : sc_level_based_value(doc, json, "fallback", level);
    }
    }
}

// Each unit of the value is taken away with that chance. Where there are many, the game makes one
// draw from the normal distribution in place of a draw for each.
static float remove_binomial(sc_random *random, float value, float chance) {
    enum { FEW = 128, FEW_OUTCOMES = 20, MAX_DRAWS = 1 << 20 };
    if (value > FEW && value * chance >= FEW_OUTCOMES && value * (1 - chance) >= FEW_OUTCOMES) {
        double mean = floorf(value * chance),
               deviation = sqrt((double)(value * chance * (1 - chance)));
        int32_t removed = sc_floor(mean + sc_random_gaussian(random) * deviation + 0.5);
        return value - (float)CLAMP(removed, 0, sc_to_int(value));
    }
    int32_t removed = 0;
    for (int32_t i = 0; (float)i < value && i < MAX_DRAWS; i++)
        if (sc_random_float(random) < chance)
            removed++;
    return value - (float)removed;
}

float sc_apply_value_effect(const sc_doc *doc, const cJSON *effect, int32_t level,
                            sc_random *random, float value) {
    enum { ADD, SET, MULTIPLY, REMOVE_BINOMIAL, EXPONENTIAL, ALL_OF };
    static const char *const kinds[] = {"add",         "set",   "multiply", "remove_binomial",
                                        "exponential", "all_of"};
    switch (sc_doc_choice(doc, effect, "type", "value effect", kinds, G_N_ELEMENTS(kinds))) {
    case ADD: return value + sc_level_based_value(doc, effect, "value", level);
    case SET: return sc_level_based_value(doc, effect, "value", level);
    case MULTIPLY: return value * sc_level_based_value(doc, effect, "factor", level);
    case REMOVE_BINOMIAL:
        return remove_binomial(random, value, sc_level_based_value(doc, effect, "chance", level));
    case EXPONENTIAL:
        return (float)(value * sc_power(sc_level_based_value(doc, effect, "base", level),
                                        sc_level_based_value(doc, effect, "exponent", level)));
    default: break;
    }
    const cJSON *effects = sc_doc_array(doc, effect, "effects"), *each;
    cJSON_ArrayForEach (each, effects) {
        value = sc_apply_value_effect(doc, each, level, random, value);
    }
    return value;
}
