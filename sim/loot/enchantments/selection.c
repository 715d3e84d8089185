// The cost is first raised by the item's enchantability and varied by up to 15%. Each enchantment
// then offers its highest level whose range of costs holds that. One offer is drawn by weight, and
// more follow with a chance that halves each time.
#include "sim/loot/enchantments/selection.h"

#include "sim/data/value_providers.h"
#include "sim/item/components.h"
#include "sim/loot/enchantments/enchantments.h"

enum { MAX_COST = 1 << 24, COST_OF_CERTAINTY = 50 };

static int64_t cost_at(const sc_loot_context *context, const sc_enchantment *enchantment,
                       const char *key, int32_t level) {
    sc_doc doc = sc_loot_in_file(*context, enchantment->doc).doc;
    const cJSON *cost = sc_doc_object(&doc, doc.root, key);
    return sc_doc_int(&doc, cost, "base", INT32_MIN, INT32_MAX) +
           (int64_t)sc_doc_int(&doc, cost, "per_level_above_first", INT32_MIN, INT32_MAX) *
               (level - 1);
}

int64_t sc_least_cost(const sc_loot_context *context, sc_enchantment_instance instance) {
    return cost_at(context, instance.enchantment, "min_cost", instance.level);
}

static void list_offers(const sc_loot_context *context, sc_item item, int32_t cost,
                        const GPtrArray *ids, sc_enchantment_instances *offers) {
    for (guint i = 0; i < ids->len; i++) {
        const sc_enchantment *each =
            sc_find_enchantment(context->level->server, ids->pdata[i], context->doc.error);
        if (!each || (item != SC_ITEM_BOOK && !(sc_item_set_contains(&each->supported, item) &&
                                                sc_item_set_contains(&each->primary, item))))
            continue;
        int32_t level = each->max_level;
        while (level > 0 && (cost < cost_at(context, each, "min_cost", level) ||
                             cost > cost_at(context, each, "max_cost", level)))
            level--;
        if (level > 0)
            SC_PUSH(*offers, (sc_enchantment_instance){each, level});
    }
}

static sc_enchantment_instance draw_offer(sc_random *random,
                                          const sc_enchantment_instances *offers) {
    int32_t total = 0;
    for (size_t i = 0; i < offers->count; i++)
        total += offers->items[i].enchantment->weight;
    const sc_enchantment_instance *offer = offers->items;
    for (int32_t left = sc_random_below(random, total); left >= offer->enchantment->weight; offer++)
        left -= offer->enchantment->weight;
    return *offer;
}

static int32_t vary_cost(sc_random *random, int32_t cost, int32_t enchantability) {
    cost += 1 + sc_random_below(random, enchantability / 4 + 1);
    cost += sc_random_below(random, enchantability / 4 + 1);
    float first = sc_random_float(random);
    float change = (first + sc_random_float(random) - 1) * 0.15F;
    return MAX(sc_loot_round((float)cost + (float)cost * change), 1);
}

sc_enchantment_instances sc_draw_enchantments(const sc_loot_context *context, sc_stack stack,
                                              int32_t cost, const GPtrArray *ids) {
    sc_enchantment_instances chosen = {0};
    double enchantability = sc_component_number(context->pool, stack, "enchantable", "value", 0);
    if (!(enchantability >= 1))
        return chosen;
    cost = vary_cost(context->random, cost, sc_to_int(fmin(enchantability, MAX_COST)));
    SC_AUTO sc_enchantment_instances offers = {0};
    list_offers(context, stack.item, cost, ids, &offers);
    for (bool is_first = true; offers.count > 0; is_first = false) {
        sc_enchantment_instance drawn = draw_offer(context->random, &offers);
        SC_PUSH(chosen, drawn);
        if (!is_first)
            cost /= 2;
        if (sc_random_below(context->random, COST_OF_CERTAINTY) > cost)
            break;
        for (size_t i = offers.count; i-- > 0;)
            if (!sc_are_compatible(context, drawn.enchantment, offers.items[i].enchantment))
                SC_REMOVE(offers, i);
    }
    return chosen;
}

sc_stack sc_enchant_at_cost(const sc_loot_context *context, sc_stack stack, sc_stack into,
                            int32_t cost, const GPtrArray *ids) {
    SC_AUTO sc_enchantment_instances drawn = sc_draw_enchantments(context, stack, cost, ids);
    return sc_with_enchantments(context->pool, into, &drawn);
}

static int32_t draw_number(const sc_loot_context *context, const char *key) {
    sc_int_provider provider = sc_doc_int_provider(context->arena, &context->doc, context->doc.root,
                                                   key, -MAX_COST, MAX_COST);
    return sc_failed(context->doc.error) ? 0 : sc_draw_int(&provider, context->random);
}

static sc_stack enchant_with_single(const sc_loot_context *context, sc_stack stack) {
    const sc_enchantment *enchantment = sc_find_enchantment(
        context->level->server, sc_doc_text(&context->doc, context->doc.root, "enchantment"),
        context->doc.error);
    int32_t level = draw_number(context, "level");
    return enchantment ? sc_upgrade_enchantment(context->pool, stack, enchantment->id,
                                                CLAMP(level, 1, enchantment->max_level))
                       : stack;
}

static int32_t draw_cost_by_difficulty(const sc_loot_context *context, float special_multiplier) {
    const sc_doc *doc = &context->doc;
    int32_t least = sc_doc_int(doc, doc->root, "min_cost", 0, SC_MAX_LOOT_NUMBER);
    float span = (float)sc_doc_int(doc, doc->root, "max_cost_span", 0, SC_MAX_LOOT_NUMBER);
    return sc_random_inclusive(context->random, least,
                               least + sc_to_int(special_multiplier * span));
}

// Unverified: no capture of the game checks the providers.
sc_stack sc_enchant_from_provider(sc_level *level, sc_stack stack, const char *provider,
                                  float special_multiplier, sc_random *random) {
    enum { SINGLE, BY_COST, BY_DIFFICULTY };
    static const char *const kinds[] = {"single", "by_cost", "by_cost_with_difficulty"};
    sc_loot_situation situation = {.level = level};
    g_auto(sc_loot_run) run;
    sc_loot_context context = sc_loot_start(&run, &situation);
    context.random = random;
    // As in the game, a provider that no pack has adds nothing.
    if (!stack.count || !sc_packs_has(context.packs, "enchantment_provider", provider) ||
        !sc_packs_read(context.packs, "enchantment_provider", provider, &context.doc, &run.error))
        return stack;
    const cJSON *root = context.doc.root;
    int kind = sc_doc_choice(&context.doc, root, "type", "enchantment provider", kinds,
                             G_N_ELEMENTS(kinds));
    if (kind == SINGLE)
        return enchant_with_single(&context, stack);
    int32_t cost = kind == BY_COST ? draw_number(&context, "cost")
                                   : draw_cost_by_difficulty(&context, special_multiplier);
    g_autoptr(GPtrArray) ids = sc_loot_options(&context, "enchantment", root, "enchantments");
    return sc_enchant_at_cost(&context, stack, stack, cost, ids);
}
