// The loot functions that enchant. Each turns a book into an enchanted one. The cost that they
// can add is only for a villager's trade, which simctl lacks.
#include "sim/loot/enchantments/selection.h"
#include "sim/loot/functions/functions.h"

// The two random functions put one new enchanted book in place of any number of plain ones.
static void bind_book(sc_loot_item *item) {
    if (item->stack.item == SC_ITEM_BOOK)
        *item = (sc_loot_item){sc_stack_of(SC_ITEM_ENCHANTED_BOOK, 1), 1};
}

static void enchant_randomly(const sc_loot_context *context, const cJSON *function,
                             sc_loot_item *item) {
    sc_item kind = item->count ? item->stack.item : SC_ITEM_AIR;
    bool takes_any =
        kind == SC_ITEM_BOOK || !sc_loot_flag_or(context, function, "only_compatible", true);
    g_autoptr(GPtrArray) ids = sc_loot_options(context, "enchantment", function, "options");
    SC_AUTO SC_LIST(const sc_enchantment *) fitting = {0};
    for (guint i = 0; i < ids->len; i++) {
        const sc_enchantment *each =
            sc_find_enchantment(context->level->server, ids->pdata[i], context->doc.error);
        if (each && (takes_any || sc_item_set_contains(&each->supported, kind)))
            SC_PUSH(fitting, each);
    }
    if (!fitting.count)
        return;
    const sc_enchantment *drawn =
        fitting.items[sc_random_below(context->random, (int32_t)fitting.count)];
    int32_t level =
        drawn->max_level > 1 ? sc_random_inclusive(context->random, 1, drawn->max_level) : 1;
    bind_book(item);
    item->stack = sc_upgrade_enchantment(context->pool, item->stack, drawn->id, level);
}

static void enchant_with_levels(const sc_loot_context *context, const cJSON *function,
                                sc_loot_item *item) {
    int32_t cost = sc_function_int(context, function, "levels");
    if (!item->count)
        return;
    g_autoptr(GPtrArray) ids = sc_loot_options(context, "enchantment", function, "options");
    sc_stack plain = item->stack;
    bind_book(item);
    item->stack = sc_enchant_at_cost(context, plain, item->stack, cost, ids);
}

static void set_enchantments(const sc_loot_context *context, const cJSON *function,
                             sc_loot_item *item) {
    if (item->stack.item == SC_ITEM_BOOK)
        item->stack = sc_transmute(context->pool, item->stack, SC_ITEM_ENCHANTED_BOOK, 1);
    const sc_nbt *old =
        sc_doc_flag(&context->doc, function, "add")
            ? sc_loot_component(context, item, sc_enchantments_component(item->stack))
            : NULL;
    const cJSON *levels = sc_json_get(function, "enchantments")
                              ? sc_doc_object(&context->doc, function, "enchantments")
                              : NULL,
                *each;
    cJSON_ArrayForEach (each, levels) {
        int32_t level =
            sc_level_in_component(old, each->string) + sc_number_provider_int(context, each);
        if (sc_find_enchantment(context->level->server, each->string, context->doc.error))
            item->stack = sc_with_enchantment(context->pool, item->stack, each->string, level);
    }
}

const sc_loot_function sc_enchanting_functions[] = {{"enchant_randomly", enchant_randomly},
                                                    {"enchant_with_levels", enchant_with_levels},
                                                    {"set_enchantments", set_enchantments},
                                                    {NULL, NULL}};
