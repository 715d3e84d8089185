// The loot conditions (predicates) that block loot tables use.
//
// Unverified: they rest on this project's tests alone.
#include "sim/item/loot_context.h"

// Reports any field but those two as unsupported, so that no part of a predicate is silently
// ignored.
static void allow_only(const sc_loot_context *context, const cJSON *object, const char *first,
                       const char *second) {
    for (const cJSON *field = cJSON_IsObject(object) ? object->child : NULL; field;
         field = field->next)
        if (strcmp(field->string, first) != 0 && strcmp(field->string, second) != 0)
            sc_doc_unsupported(&context->doc, field, "this test is not supported");
}

static bool is_within(const cJSON *range, int32_t value) {
    const cJSON *low = cJSON_IsNumber(range) ? range : sc_json_get(range, "min"),
                *high = cJSON_IsNumber(range) ? range : sc_json_get(range, "max");
    return (!low || value >= low->valueint) && (!high || value <= high->valueint);
}

static bool tool_matches(const sc_loot_context *context, const cJSON *predicate) {
    const cJSON *items = sc_json_get(predicate, "items"),
                *parts = sc_json_get(predicate, "predicates"), *each;
    allow_only(context, predicate, "items", "predicates");
    allow_only(context, parts, "enchantments", "minecraft:enchantments");
    if (!context->params->tool.count)
        return !predicate;
    const cJSON *enchantments = parts ? parts->child : NULL;
    cJSON_ArrayForEach (each, enchantments) {
        int32_t level = sc_loot_enchantment_level(context, each, "enchantments");
        if (level == 0 || !is_within(sc_json_get(each, "levels"), level))
            return false;
    }
    sc_item_set set =
        items ? sc_doc_item_set(context->loot->packs, &context->doc, items) : (sc_item_set){0};
    return !items || sc_item_set_contains(&set, context->params->tool.item);
}

// The properties match if setting them changes nothing. A property that the block lacks is a
// mismatch, and no error.
static bool block_matches(const sc_loot_context *context, sc_state state, const cJSON *blocks,
                          const cJSON *properties) {
    sc_block_set set =
        blocks ? sc_doc_block_set(context->loot->packs, &context->doc, blocks) : (sc_block_set){0};
    sc_state_pattern pattern = {state, 0};
    sc_error missing_property = {0};
    for (const cJSON *each = cJSON_IsObject(properties) ? properties->child : NULL; each;
         each = each->next) {
        if (!cJSON_IsString(each))
            sc_doc_unsupported(&context->doc, each, "only a value as text is supported");
        else
            sc_pattern_set(&pattern, each->string, each->valuestring, &missing_property);
    }
    return (!blocks || sc_block_set_contains(&set, state)) && pattern.state == state &&
           !sc_failed(&missing_property);
}

static bool location_matches(const sc_loot_context *context, const cJSON *condition) {
    static const char *const keys[] = {"offsetX", "offsetY", "offsetZ"};
    int32_t by[3];
    for (int axis = 0; axis < 3; axis++)
        by[axis] = sc_json_get(condition, keys[axis])
                       ? sc_doc_int(&context->doc, condition, keys[axis], -SC_MAX_LOOT_NUMBER,
                                    SC_MAX_LOOT_NUMBER)
                       : 0;
    const cJSON *predicate = sc_json_get(condition, "predicate"),
                *block = sc_json_get(predicate, "block");
    allow_only(context, predicate, "block", "");
    allow_only(context, block, "blocks", "state");
    sc_state state = sc_view_get(context->params->view,
                                 sc_pos_add(context->params->pos, (sc_pos){by[0], by[1], by[2]}));
    return block_matches(context, state, sc_json_get(block, "blocks"), sc_json_get(block, "state"));
}

static bool block_predicate_matches(const sc_loot_context *context, const cJSON *condition) {
    for (const cJSON *field = condition->child; field; field = field->next)
        if (!g_strv_contains((const char *[]){"type", "blocks", "state", NULL}, field->string))
            sc_doc_unsupported(&context->doc, field, "this test is not supported");
    return block_matches(context, context->params->state, sc_json_get(condition, "blocks"),
                         sc_json_get(condition, "state"));
}

// The test is one number, or a range whose ends may be left out. Each is a number provider.
static bool value_matches(const sc_loot_context *context, const cJSON *condition, bool is_int) {
    const cJSON *test = sc_doc_field(&context->doc, condition, "test");
    bool is_range = cJSON_IsObject(test) && !sc_json_get(test, "type");
    const cJSON *parts[] = {sc_doc_field(&context->doc, condition, "value"),
                            is_range ? sc_json_get(test, "min") : test,
                            is_range ? sc_json_get(test, "max") : NULL};
    double values[] = {0, -INFINITY, INFINITY};
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
        if (parts[i])
            values[i] = is_int ? (double)sc_number_provider_any_int(context, parts[i])
                               : sc_number_provider_float(context, parts[i]);
    return values[0] >= values[1] && values[0] <= values[is_range ? 2 : 1];
}

static bool condition_holds(const sc_loot_context *context, const cJSON *condition);

static bool gives(const sc_loot_context *context, const cJSON *condition, void *result) {
    return condition_holds(context, condition) == *(bool *)result;
}

// Stops at the first condition that gives another result, so the later ones make no draws.
static bool all_give(const sc_loot_context *context, const cJSON *conditions, bool result) {
    return sc_loot_each(context, "predicate", conditions, gives, &result);
}

// The enchantment's level picks a chance from the list; a level past its end takes the last.
static bool table_bonus_holds(const sc_loot_context *context, const cJSON *condition) {
    const cJSON *chances = sc_doc_array(&context->doc, condition, "chances");
    int32_t level = sc_loot_enchantment_level(context, condition, "enchantment");
    const cJSON *chance = cJSON_GetArrayItem(chances, MIN(level, cJSON_GetArraySize(chances) - 1));
    return sc_random_float(context->random) < sc_doc_float(&context->doc, chance, NULL);
}

static bool condition_holds(const sc_loot_context *context, const cJSON *condition) {
    enum {
        SURVIVES_EXPLOSION,
        STATE,
        TOOL,
        ANY_OF,
        ALL_OF,
        INVERTED,
        TABLE_BONUS,
        CHANCE,
        LOCATION,
        ENTITY,
        INT_VALUE,
        FLOAT_VALUE
    };
    bool is_by_reference = sc_loot_is_by_reference(context);
    const char *const kinds[] = {"survives_explosion",
                                 is_by_reference ? "match_block" : "block_state_property",
                                 "match_tool",
                                 "any_of",
                                 "all_of",
                                 "inverted",
                                 "table_bonus",
                                 "random_chance",
                                 "location_check",
                                 "entity_properties",
                                 "int_value_check",
                                 "float_value_check"};
    const sc_doc *doc = &context->doc;
    switch (sc_loot_read_kind(context, condition, is_by_reference ? "type" : "condition", kinds,
                              is_by_reference ? FLOAT_VALUE + 1 : ENTITY + 1)) {
    case SURVIVES_EXPLOSION: return sc_loot_survives_explosion(context);
    case STATE:
        if (is_by_reference)
            return block_predicate_matches(context, condition);
        return block_matches(context, context->params->state, sc_doc_field(doc, condition, "block"),
                             sc_json_get(condition, "properties"));
    case TOOL: return tool_matches(context, sc_json_get(condition, "predicate"));
    case ANY_OF: return !all_give(context, sc_doc_field(doc, condition, "terms"), false);
    case ALL_OF: return sc_loot_all_hold(context, sc_doc_field(doc, condition, "terms"));
    case INVERTED: return !sc_loot_all_hold(context, sc_doc_field(doc, condition, "term"));
    case TABLE_BONUS: return table_bonus_holds(context, condition);
    case CHANCE: {
        float chance = sc_number_provider_float(context, sc_doc_field(doc, condition, "chance"));
        return sc_random_float(context->random) < chance;
    }
    case LOCATION: return location_matches(context, condition);
    case ENTITY:
        // Only the empty predicate is supported, which asks whether there is an entity at all.
        allow_only(context, sc_json_get(condition, "predicate"), "", "");
        return context->params->by_player;
    case INT_VALUE: return value_matches(context, condition, true);
    case FLOAT_VALUE: return value_matches(context, condition, false);
    default: return false;
    }
}

bool sc_loot_all_hold(const sc_loot_context *context, const cJSON *field) {
    return all_give(context, field, true) && !sc_failed(context->doc.error);
}

bool sc_loot_conditions_hold(const sc_loot_context *context, const cJSON *object) {
    const char *key = sc_loot_is_by_reference(context) ? "condition" : "conditions";
    return sc_loot_all_hold(context, sc_json_get(object, key));
}
