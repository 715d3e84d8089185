// Rolling a loot table. A table has pools, and each pool is rolled some number of times. Each roll
// expands the pool's entries into the candidates whose conditions hold, and picks one by weight.
// The item that this gives passes through the functions of its entry, its pool and its table, in
// that order.
#include "sim/item/loot.h"

#include "sim/data/identifier.h"
#include "sim/item/loot_context.h"

enum { MAX_NESTED_TABLES = 16, MAX_DROPS = 1 << 16 };

// The entry, pool and table that an item came from, innermost first. Each may have loot functions.
typedef struct loot_scope {
    const sc_loot_context *context;
    const cJSON *object;
    const struct loot_scope *outer;
} loot_scope;

// The entries that one roll may pick. The arena holds those around them that have a modifier.
typedef struct {
    SC_LIST(loot_scope) entries;
    sc_arena arena;
} candidate_list;

// Passes one item through the loot functions, and appends the result in stacks of a legal size.
static void drop_item(const loot_scope *scope, sc_item item, sc_stacks *drops) {
    sc_loot_item dropped = {sc_stack_of(item, 1), 1};
    for (const loot_scope *each = scope; each; each = each->outer)
        sc_apply_loot_functions(each->context, each->object, &dropped);
    for (; dropped.count > 0 && item != SC_ITEM_AIR;
         dropped.count -= sc_max_stack_size(dropped.stack))
        SC_PUSH(*drops, sc_stack_with_count(dropped.stack,
                                            MIN(dropped.count, sc_max_stack_size(dropped.stack))));
    if (drops->count > MAX_DROPS)
        sc_doc_fail(&scope->context->doc, scope->object, "more than %d stacks would drop",
                    MAX_DROPS);
}

enum { ITEM, EMPTY, TABLE, ALTERNATIVES, GROUP, SEQUENCE };

static int entry_kind(const sc_loot_context *context, const cJSON *entry) {
    static const char *const kinds[] = {"item",         "empty", "loot_table",
                                        "alternatives", "group", "sequence"};
    return sc_loot_read_kind(context, entry, "type", kinds, G_N_ELEMENTS(kinds));
}

// Adds the plain entries that an entry stands for, and returns whether it applies. "alternatives"
// stops at the first child that applies, "sequence" at the first that does not, and "group" takes
// them all.
static bool expand(const loot_scope *outer, const cJSON *entry, candidate_list *candidates) {
    const sc_loot_context *context = outer->context;
    loot_scope own = {context, entry, outer};
    if (!sc_loot_conditions_hold(context, entry))
        return false;
    int kind = entry_kind(context, entry);
    if (kind < ALTERNATIVES) {
        SC_PUSH(candidates->entries, own);
        return true;
    }
    if (sc_loot_is_by_reference(context) && sc_json_get(entry, "modifier"))
        outer = sc_arena_copy(&candidates->arena, &own, sizeof own);
    const cJSON *children = sc_json_get(entry, "children"), *child;
    cJSON_ArrayForEach (child, children) {
        bool applies = expand(outer, child, candidates);
        if (kind == ALTERNATIVES && applies)
            return true;
        if (kind == SEQUENCE && !applies)
            return false;
    }
    return kind != ALTERNATIVES;
}

static int32_t weight_of(const sc_loot_context *context, const cJSON *entry) {
    return sc_json_get(entry, "weight")
               ? sc_doc_int(&context->doc, entry, "weight", 0, SC_MAX_LOOT_NUMBER)
               : 1;
}

// Picks one of a pool's entries by weight, or returns NULL if none applies. With only one candidate
// the game makes no draw.
static const loot_scope *choose_entry(const loot_scope *pool, candidate_list *candidates) {
    const sc_loot_context *context = pool->context;
    const cJSON *all = sc_doc_array(&context->doc, pool->object, "entries"), *entry;
    cJSON_ArrayForEach (entry, all) {
        expand(pool, entry, candidates);
    }
    int64_t total = 0, weighted_count = 0;
    for (size_t i = 0; i < candidates->entries.count; i++) {
        total += weight_of(context, candidates->entries.items[i].object);
        if (weight_of(context, candidates->entries.items[i].object) > 0)
            weighted_count++;
    }
    int64_t left =
        weighted_count > 1 ? sc_random_below(context->random, (int32_t)MIN(total, INT32_MAX)) : 0;
    for (size_t i = 0; i < candidates->entries.count; i++) {
        left -= weight_of(context, candidates->entries.items[i].object);
        if (left < 0)
            return &candidates->entries.items[i];
    }
    return NULL;
}

static void roll_table(const loot_scope *table, sc_stacks *drops);

static void roll_entry(const loot_scope *entry, sc_stacks *drops) {
    sc_loot_context inner = *entry->context;
    int kind = entry_kind(&inner, entry->object);
    if (kind == ITEM) {
        int item = sc_item_find(sc_doc_text(&inner.doc, entry->object, "name"));
        if (item < 0)
            sc_doc_fail(&inner.doc, entry->object, "unknown item");
        else if (!sc_doc_has_change(&inner.doc, sc_item_since[item]))
            sc_doc_fail(&inner.doc, entry->object, "this version of the game has no such item");
        drop_item(entry, (sc_item)MAX(item, 0), drops);
    } else if (kind == TABLE && ++inner.depth > MAX_NESTED_TABLES) {
        sc_doc_fail(&inner.doc, entry->object, "tables nested deeper than %d", MAX_NESTED_TABLES);
    } else if (kind == TABLE) {
        const cJSON *value = sc_doc_field(&inner.doc, entry->object, "value");
        if (cJSON_IsArray(value) || (cJSON_IsString(value) && value->valuestring[0] == '#'))
            sc_doc_unsupported(&inner.doc, value, "an entry of several tables is not supported");
        const cJSON *table = sc_packs_resolve(inner.loot->packs, "loot_table", &entry->context->doc,
                                              value, &inner.doc);
        roll_table(&(loot_scope){&inner, table, entry}, drops);
    }
}

static void roll_table(const loot_scope *table, sc_stacks *drops) {
    const sc_loot_context *context = table->context;
    const cJSON *pools = sc_json_get(table->object, "pools"), *pool;
    cJSON_ArrayForEach (pool, pools) {
        int32_t rolls =
            sc_loot_conditions_hold(context, pool)
                ? sc_number_provider_int(context, sc_doc_field(&context->doc, pool, "rolls"))
                : 0;
        for (; rolls > 0 && !sc_failed(context->doc.error); rolls--) {
            candidate_list candidates = {0};
            const loot_scope scope = {context, pool, table};
            const loot_scope *entry = choose_entry(&scope, &candidates);
            if (entry)
                roll_entry(entry, drops);
            SC_LIST_FREE(candidates.entries);
            sc_arena_free(&candidates.arena);
        }
    }
}

sc_random *sc_loot_sequence(sc_loot *loot, const char *name) {
    for (size_t i = 0; i < loot->sequences.count; i++)
        if (strcmp(loot->sequences.items[i].name, name) == 0)
            return &loot->sequences.items[i].random;
    // The world's seed is widened to 128 bits, combined with the name's MD5, and only then mixed.
    uint64_t low = (uint64_t)loot->seed ^ SC_SILVER_RATIO_64;
    sc_random unmixed = sc_random_named(
        &(sc_random_factory){low, low + SC_GOLDEN_RATIO_64, SC_RANDOM_XOROSHIRO}, name);
    sc_random_sequence sequence = {
        sc_arena_text(&loot->arena, name),
        sc_random_xoroshiro(sc_mix_stafford13(unmixed.low), sc_mix_stafford13(unmixed.high))};
    SC_PUSH_IN(&loot->arena, loot->sequences, sequence);
    return &loot->sequences.items[loot->sequences.count - 1].random;
}

// The wall form of a block, such as a wall torch, shares the table of the standing form. A block
// with no table gets an empty document, and drops nothing.
static const sc_doc *table_of(sc_loot *loot, sc_block block, sc_error *error) {
    sc_doc *table = &loot->tables[block];
    if (table->file)
        return table;
    const sc_item_info *item = &sc_items[sc_blocks[block].item];
    g_autofree char *id = g_strconcat(
        "blocks/", sc_blocks[item->wall_block == block ? item->block : block].name, NULL);
    if (!sc_packs_has(loot->packs, "loot_table", id) ||
        !sc_packs_read(loot->packs, "loot_table", id, table, error))
        *table = (sc_doc){.file = ""};
    return table;
}

static bool roll(sc_loot *loot, const sc_loot_params *params, sc_doc doc, const cJSON *table,
                 sc_stacks *drops) {
    sc_loot_context context = sc_loot_start(loot, params, doc);
    if (sc_json_get(table, "random_sequence")) {
        g_autofree char *name = sc_identifier(sc_doc_text(&doc, table, "random_sequence"));
        context.random = sc_loot_sequence(loot, name);
    }
    roll_table(&(loot_scope){&context, table, NULL}, drops);
    return !sc_failed(doc.error);
}

bool sc_loot_roll(sc_loot *loot, const sc_loot_params *params, sc_stacks *drops, sc_error *error) {
    sc_doc doc = *table_of(loot, sc_state_block[params->state], error);
    doc.error = error;
    return roll(loot, params, doc, doc.root, drops);
}

bool sc_loot_roll_table(sc_loot *loot, const sc_loot_params *params, const sc_doc *from,
                        const cJSON *field, sc_stacks *drops) {
    sc_doc doc;
    const cJSON *table = sc_packs_resolve(loot->packs, "loot_table", from, field, &doc);
    return table && roll(loot, params, doc, table, drops);
}

void sc_loot_clear(sc_loot *loot) {
    sc_arena_free(&loot->arena);
}
