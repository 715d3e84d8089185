// The number providers of loot tables.
//
// Unverified: their draws rest on this project's tests alone.
#include "sim/item/loot_context.h"

enum { UNIFORM, CONSTANT, BINOMIAL };

// Returns -1 for a plain number. An object without a "type" is uniform.
static int number_kind(const sc_loot_context *context, const cJSON *number) {
    static const char *const kinds[] = {"uniform", "constant", "binomial"};
    if (!cJSON_IsObject(number))
        return -1;
    return sc_json_get(number, "type")
               ? sc_loot_read_kind(context, number, "type", kinds, G_N_ELEMENTS(kinds))
               : UNIFORM;
}

float sc_number_provider_float(const sc_loot_context *context, const cJSON *number) {
    int kind = number_kind(context, number);
    if (kind == BINOMIAL)
        return (float)sc_number_provider_int(context, number);
    if (kind != UNIFORM)
        return sc_doc_float(&context->doc, number, kind == CONSTANT ? "value" : NULL);
    float low = sc_number_provider_float(context, sc_doc_field(&context->doc, number, "min")),
          high = sc_number_provider_float(context, sc_doc_field(&context->doc, number, "max"));
    return low >= high ? low : sc_random_between(context->random, low, high);
}

int32_t sc_number_provider_int(const sc_loot_context *context, const cJSON *number) {
    int kind = number_kind(context, number);
    if (kind != UNIFORM && kind != BINOMIAL)
        return sc_floor(sc_clamp(sc_number_provider_float(context, number) + 0.5,
                                 -SC_MAX_LOOT_NUMBER, SC_MAX_LOOT_NUMBER));
    int32_t first = sc_number_provider_int(
        context, sc_doc_field(&context->doc, number, kind == UNIFORM ? "min" : "n"));
    if (kind == UNIFORM) {
        int32_t high = sc_number_provider_int(context, sc_doc_field(&context->doc, number, "max"));
        return first >= high ? first : sc_random_inclusive(context->random, first, high);
    }
    float chance = sc_number_provider_float(context, sc_doc_field(&context->doc, number, "p"));
    int32_t successes = 0;
    for (int32_t i = 0; i < first; i++)
        if (sc_random_float(context->random) < chance)
            successes++;
    return successes;
}
