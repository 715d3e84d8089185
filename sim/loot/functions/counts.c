// The loot functions that change how many items there are, or which item.
//
// Unverified: the game's rolls check set_count. The rest have this project's tests alone.
#include "sim/loot/enchantments/enchantments.h"
#include "sim/loot/functions/functions.h"

static void set_count(const sc_loot_context *context, const cJSON *function, sc_loot_item *item) {
    int32_t base = sc_doc_flag(&context->doc, function, "add") ? item->count : 0;
    item->count = base + sc_function_int(context, function, "count");
}

// This is how Fortune raises a count.
static void apply_bonus(const sc_loot_context *context, const cJSON *function, sc_loot_item *item) {
    enum { ORE, UNIFORM, BINOMIAL };
    static const char *const formulas[] = {"ore_drops", "uniform_bonus_count",
                                           "binomial_with_bonus_count"};
    const sc_doc *doc = &context->doc;
    if (!context->at->tool)
        return;
    const cJSON *parameters = sc_json_get(function, "parameters");
    int32_t level = sc_enchantment_level(context->level, *context->at->tool,
                                         sc_doc_text(doc, function, "enchantment"));
    int formula = sc_loot_read_kind(context, function, "formula", formulas, G_N_ELEMENTS(formulas));
    if (formula == UNIFORM) {
        int32_t multiplier = sc_doc_int(doc, parameters, "bonusMultiplier", 0, SC_MAX_LOOT_NUMBER);
        item->count += sc_random_below(context->random, multiplier * level + 1);
    } else if (formula == BINOMIAL) {
        int32_t trials = level + sc_doc_int(doc, parameters, "extra", 0, SC_MAX_LOOT_NUMBER);
        for (; trials > 0 && sc_loot_spend(context, function, 1); trials--)
            if (sc_random_float(context->random) < sc_doc_float(doc, parameters, "probability"))
                item->count++;
    } else if (level > 0) {
        // An ore's count is multiplied by 1 to level + 1, and 1 is twice as likely as each other.
        int32_t times = sc_random_below(context->random, level + 2);
        item->count *= MAX(times, 1);
    }
}

// This is how Looting raises a count.
static void enchanted_count_increase(const sc_loot_context *context, const cJSON *function,
                                     sc_loot_item *item) {
    int32_t level = sc_equipped_level(context->at->damage ? context->at->damage->attacker : NULL,
                                      sc_doc_text(&context->doc, function, "enchantment"));
    if (level == 0)
        return;
    int32_t more = sc_loot_round((float)level * sc_function_float(context, function, "count"));
    int32_t limit = sc_loot_int_or(context, function, "limit", 0);
    item->count += CLAMP(more, -SC_MAX_LOOT_NUMBER, SC_MAX_LOOT_NUMBER);
    if (limit > 0)
        item->count = MIN(item->count, limit);
}

// One number is both the lower and the upper limit.
static void limit_count(const sc_loot_context *context, const cJSON *function, sc_loot_item *item) {
    const cJSON *limit = sc_doc_field(&context->doc, function, "limit");
    if (!cJSON_IsObject(limit) || sc_json_get(limit, "type")) {
        item->count = sc_number_provider_int(context, limit);
        return;
    }
    int32_t least =
        sc_json_get(limit, "min") ? sc_function_int(context, limit, "min") : item->count;
    int32_t most = sc_json_get(limit, "max") ? sc_function_int(context, limit, "max") : INT32_MAX;
    item->count = MIN(MAX(item->count, least), most);
}

// There is a draw for each item.
static void explosion_decay(const sc_loot_context *context, const cJSON *function,
                            sc_loot_item *item) {
    int32_t survivors = 0;
    for (int32_t i = 0; i < item->count && sc_loot_spend(context, function, 1); i++)
        if (sc_loot_survives_explosion(context))
            survivors++;
    item->count = survivors;
}

static void discard(const sc_loot_context *context, const cJSON *function, sc_loot_item *item) {
    *item = (sc_loot_item){0};
}

static void set_item(const sc_loot_context *context, const cJSON *function, sc_loot_item *item) {
    item->stack = sc_transmute(context->pool, item->stack,
                               sc_loot_read_item(context, function, "item"), item->count > 0);
}

static void furnace_smelt(const sc_loot_context *context, const cJSON *function,
                          sc_loot_item *item) {
    const sc_recipe *recipe =
        item->count ? sc_recipe_for_cooking(&context->level->server->recipes, SC_SMELTING,
                                            item->stack.item, context->doc.error)
                    : NULL;
    if (!recipe)
        return;
    int32_t batches = sc_loot_flag_or(context, function, "use_input_count", true) ? item->count : 1;
    *item = (sc_loot_item){sc_stack_with_count(recipe->result, 1), batches * recipe->result.count};
}

const sc_loot_function sc_count_functions[] = {
    {"set_count", set_count},
    {"explosion_decay", explosion_decay},
    {"apply_bonus", apply_bonus},
    {"enchanted_count_increase", enchanted_count_increase},
    {"limit_count", limit_count},
    {"discard", discard},
    {"set_item", set_item},
    {"furnace_smelt", furnace_smelt},
    {NULL, NULL}};
