// The loot functions (item modifiers) that block loot tables use.
//
// Unverified: they rest on this project's tests alone.
#include "sim/data/identifier.h"
#include "sim/item/loot_context.h"

// The function apply_bonus, by which Fortune raises a count.
static int32_t with_bonus(const sc_loot_context *context, const cJSON *function, int32_t count) {
    enum { ORE, UNIFORM, BINOMIAL };
    static const char *const formulas[] = {"ore_drops", "uniform_bonus_count",
                                           "binomial_with_bonus_count"};
    const cJSON *parameters = sc_json_get(function, "parameters");
    int32_t level = sc_loot_enchantment_level(context, function, "enchantment");
    int formula = sc_loot_read_kind(context, function, "formula", formulas, G_N_ELEMENTS(formulas));
    if (formula == UNIFORM) {
        int32_t multiplier =
            sc_doc_int(&context->doc, parameters, "bonusMultiplier", 0, SC_MAX_LOOT_NUMBER);
        return count + sc_random_below(context->random, multiplier * level + 1);
    }
    if (formula == BINOMIAL) {
        int32_t trials =
            level + sc_doc_int(&context->doc, parameters, "extra", 0, SC_MAX_LOOT_NUMBER);
        for (; trials > 0; trials--)
            if (sc_random_float(context->random) <
                sc_doc_float(&context->doc, parameters, "probability"))
                count++;
        return count;
    }
    // An ore's count is multiplied by 1 to level + 1, and 1 is twice as likely as each other.
    int32_t times = level > 0 ? sc_random_below(context->random, level + 2) : 1;
    return count * MAX(times, 1);
}

// The function limit_count. One number is both the lower and the upper limit.
static int32_t limited(const sc_loot_context *context, const cJSON *limit, int32_t count) {
    if (!cJSON_IsObject(limit) || sc_json_get(limit, "type"))
        return sc_number_provider_int(context, limit);
    const cJSON *low = sc_json_get(limit, "min"), *high = sc_json_get(limit, "max");
    int32_t min = low ? sc_number_provider_int(context, low) : count,
            max = high ? sc_number_provider_int(context, high) : INT32_MAX;
    return MIN(MAX(count, min), max);
}

static bool lists_name(const cJSON *names, const char *name) {
    const cJSON *each;
    cJSON_ArrayForEach (each, names) {
        if (cJSON_IsString(each) && sc_names_vanilla(each->valuestring, sc_short_name(name)))
            return true;
    }
    return false;
}

static sc_nbt *listed_properties(sc_arena *arena, sc_state state, const cJSON *names) {
    sc_nbt *properties = sc_nbt_new(arena, SC_NBT_COMPOUND);
    for (int i = 0; i < sc_state_info(state)->property_count; i++) {
        const sc_block_property *each = &sc_state_info(state)->properties[i];
        if (lists_name(names, sc_property_names[each->property]))
            sc_nbt_set(properties, sc_property_names[each->property],
                       sc_nbt_new_text(arena, each->values[sc_state_get(state, each->property)]));
    }
    return properties;
}

// The functions copy_state (`of_state`) and copy_components, which give the item components from
// the block's state or from its block entity.
static sc_stack with_copied(const sc_loot_context *context, const cJSON *function, bool of_state,
                            sc_stack stack) {
    sc_arena arena = {0};
    sc_nbt *all = sc_nbt_new(&arena, SC_NBT_COMPOUND);
    const cJSON *include = sc_json_get(function, "include");
    sc_nbt_merge(&arena, all, sc_stack_components(context->loot->components, stack));
    if (of_state)
        sc_nbt_set(
            all, "minecraft:block_state",
            listed_properties(&arena, context->params->state, sc_json_get(function, "properties")));
    SC_NBT_EACH (each, of_state ? NULL : context->params->block_components) {
        if ((!include || lists_name(include, each->name)) &&
            !lists_name(sc_json_get(function, "exclude"), each->name))
            sc_nbt_set(all, each->name, sc_nbt_copy(&arena, each));
    }
    stack = sc_stack_with_components(context->loot->components, stack, all);
    sc_arena_free(&arena);
    return stack;
}

// The function explosion_decay, which draws for each item.
static int32_t count_survivors(const sc_loot_context *context, int32_t count) {
    int32_t survivors = 0;
    for (int32_t i = 0; i < count; i++)
        if (sc_loot_survives_explosion(context))
            survivors++;
    return survivors;
}

static bool apply(const sc_loot_context *context, const cJSON *function, void *loot_item) {
    enum {
        SET_COUNT,
        APPLY_BONUS,
        LIMIT_COUNT,
        COPY_COMPONENTS,
        COPY_STATE,
        EXPLOSION_DECAY,
        SEQUENCE
    };
    static const char *const kinds[] = {"set_count",       "apply_bonus", "limit_count",
                                        "copy_components", "copy_state",  "explosion_decay",
                                        "sequence"};
    sc_loot_item *item = loot_item;
    if (!sc_loot_conditions_hold(context, function))
        return true;
    const char *key = sc_loot_is_by_reference(context) ? "type" : "function";
    switch (sc_loot_read_kind(context, function, key, kinds, G_N_ELEMENTS(kinds))) {
    case SEQUENCE:
        return sc_loot_each(context, "item_modifier",
                            sc_doc_field(&context->doc, function, "functions"), apply, item);
    case SET_COUNT:
        if (!sc_doc_flag(&context->doc, function, "add"))
            item->count = 0;
        item->count +=
            sc_number_provider_int(context, sc_doc_field(&context->doc, function, "count"));
        break;
    case APPLY_BONUS: item->count = with_bonus(context, function, item->count); break;
    case LIMIT_COUNT:
        item->count = limited(context, sc_doc_field(&context->doc, function, "limit"), item->count);
        break;
    case COPY_COMPONENTS: item->stack = with_copied(context, function, false, item->stack); break;
    case COPY_STATE: item->stack = with_copied(context, function, true, item->stack); break;
    case EXPLOSION_DECAY: item->count = count_survivors(context, item->count); break;
    default: break;
    }
    item->count = CLAMP(item->count, 0, SC_MAX_LOOT_NUMBER);
    return true;
}

void sc_apply_loot_functions(const sc_loot_context *context, const cJSON *object,
                             sc_loot_item *item) {
    const char *key = sc_loot_is_by_reference(context) ? "modifier" : "functions";
    sc_loot_each(context, "item_modifier", sc_json_get(object, key), apply, item);
}
