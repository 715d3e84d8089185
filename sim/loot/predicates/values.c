// The small tests that all predicates are built from.
#include "sim/data/identifier.h"
#include "sim/loot/predicates/predicates.h"

static bool is_within(const sc_loot_context *context, const cJSON *bounds, double value,
                      bool is_square) {
    static const char *const keys[] = {"min", "max"};
    for (int end = 0; end < 2 && bounds; end++) {
        const cJSON *bound = cJSON_IsObject(bounds) ? sc_json_get(bounds, keys[end]) : bounds;
        if (!bound)
            continue;
        double limit = sc_doc_number(&context->doc, bound, NULL);
        if (is_square)
            limit *= limit;
        if (end == 0 ? value < limit : value > limit)
            return false;
    }
    return true;
}

bool sc_bounds_match(const sc_loot_context *context, const cJSON *object, const char *key,
                     double value) {
    return is_within(context, sc_json_get(object, key), value, false);
}

bool sc_squared_bounds_match(const sc_loot_context *context, const cJSON *object, const char *key,
                             double square) {
    return is_within(context, sc_json_get(object, key), square, true);
}

bool sc_flag_matches(const sc_loot_context *context, const cJSON *object, const char *key,
                     bool value) {
    return sc_loot_flag_or(context, object, key, value) == value;
}

static bool is_unknown(const char *kind, const char *id) {
    return (g_str_equal(kind, "block") && sc_block_find(id) < 0) ||
           (g_str_equal(kind, "item") && sc_item_find(id) < 0);
}

bool sc_set_has(const sc_loot_context *context, const char *kind, const cJSON *set,
                const char *id) {
    if (!set || !id)
        return !set;
    if (cJSON_IsArray(set)) {
        for (const cJSON *each = set->child; each && sc_loot_spend(context, set, 1);
             each = each->next)
            if (sc_set_has(context, kind, each, id))
                return true;
        return false;
    }
    const char *text = sc_doc_text(&context->doc, set, NULL);
    if (*text == '#')
        return sc_is_in_tag(context->packs, kind, id, text + 1, context->doc.error);
    if (sc_names_vanilla(text, sc_short_name(id)))
        return true;
    return is_unknown(kind, text) &&
           sc_doc_fail(&context->doc, set, "unknown %s \"%s\"", kind, text);
}

static bool lists_word(const char *words, const char *word) {
    for (size_t length; *words; words += length + (words[length] == ' ')) {
        length = strcspn(words, " ");
        if (strlen(word) == length && memcmp(words, word, length) == 0)
            return true;
    }
    return false;
}

bool sc_has_only(const sc_loot_context *context, const cJSON *object, const char *keys) {
    if (object && !sc_doc_object(&context->doc, object, NULL))
        return false;
    for (const cJSON *field = object ? object->child : NULL; field; field = field->next)
        if (!lists_word(keys, field->string))
            sc_doc_unsupported(&context->doc, field, "this test is not supported");
    return sc_loot_spend(context, object, 1);
}

// Ids are the same with and without `minecraft:`.
static bool is_same_text(const char *a, const char *b) {
    return g_str_equal(sc_short_name(a), sc_short_name(b));
}

static bool is_same_object(const cJSON *json, const sc_nbt *tag) {
    for (const cJSON *field = json->child; field; field = field->next) {
        const sc_nbt *child = tag->first;
        while (child && !is_same_text(child->name, field->string))
            child = child->next;
        if (!sc_is_same_value(field, child))
            return false;
    }
    return true;
}

static bool is_same_list(const cJSON *json, const sc_nbt *tag) {
    const sc_nbt *child = sc_nbt_children(tag);
    size_t index = 0;
    for (const cJSON *each = json->child; each; each = each->next) {
        if (child ? !sc_is_same_value(each, child)
                  : each->valuedouble != (double)sc_nbt_element(tag, index++))
            return false;
        child = child ? child->next : NULL;
    }
    return true;
}

bool sc_is_same_value(const cJSON *json, const sc_nbt *tag) {
    if (!tag)
        return false;
    if (cJSON_IsString(json))
        return tag->type == SC_NBT_STRING && is_same_text(json->valuestring, tag->text);
    if (sc_nbt_is_number(tag) && cJSON_IsBool(json))
        return (sc_nbt_number(tag) != 0) == (cJSON_IsTrue(json) != 0);
    if (sc_nbt_is_number(tag))
        return cJSON_IsNumber(json) &&
               (sc_nbt_number(tag) == json->valuedouble ||
                (tag->type == SC_NBT_FLOAT && sc_nbt_number(tag) == (float)json->valuedouble));
    // A text of plain words may be given as an object that has nothing else.
    if (tag->type == SC_NBT_STRING)
        return cJSON_GetArraySize(json) == 1 && sc_json_get(json, "text") &&
               sc_is_same_value(sc_json_get(json, "text"), tag);
    if ((uint32_t)cJSON_GetArraySize(json) != tag->count)
        return false;
    return tag->type == SC_NBT_COMPOUND ? cJSON_IsObject(json) && is_same_object(json, tag)
                                        : cJSON_IsArray(json) && is_same_list(json, tag);
}
