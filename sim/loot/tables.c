// Rolling a loot table. A table has pools, and each pool is rolled some number of times. Each roll
// expands the pool's entries into the candidates whose conditions hold, and picks one by weight.
// The item that this gives passes through the functions of its entry, its pool and its table, in
// that order.
//
// Unverified: the game's rolls check the entries item, empty and loot_table, without luck. The
// rest have this project's tests alone.
#include "sim/data/identifier.h"
#include "sim/loot/holders.h"
#include "sim/loot/slots.h"

enum { MAX_NESTED_TABLES = 16, MAX_DROPS = 1 << 16 };

// The entry, pool and table that an item came from, innermost first. Each may have loot functions.
typedef struct loot_scope {
    const sc_loot_context *context;
    const cJSON *object;
    const struct loot_scope *outer;
} loot_scope;

// An entry that a roll may pick. An entry that says "expand" gives one for each item or table that
// it names, with that as its `member`.
typedef struct {
    loot_scope scope;
    const cJSON *member;
    int32_t weight;
} candidate;

// The candidates of one roll. The arena holds what they point to.
typedef struct {
    SC_LIST(candidate) entries;
    sc_arena arena;
} candidate_list;

// Passes a stack through the loot functions, and appends the result in stacks of a legal size.
static void drop_stack(const loot_scope *scope, sc_stack stack, sc_stacks *drops) {
    sc_loot_item dropped = {sc_stack_with_count(stack, 1), stack.count};
    for (const loot_scope *each = scope; each; each = each->outer)
        sc_apply_loot_functions(each->context, each->object, &dropped);
    if (dropped.stack.item == SC_ITEM_AIR)
        dropped.count = 0;
    int limit = MAX(sc_max_stack_size(dropped.stack), 1);
    do {
        SC_PUSH(*drops, sc_stack_with_count(dropped.stack, MIN(dropped.count, limit)));
        dropped.count -= limit;
    } while (dropped.count > 0);
    if (drops->count > MAX_DROPS)
        sc_doc_fail(&scope->context->doc, scope->object, "more than %d stacks would drop",
                    MAX_DROPS);
}

enum { ITEM, EMPTY, TABLE, TAG, DYNAMIC, SLOTS, ALTERNATIVES, GROUP, SEQUENCE };

static int entry_kind(const sc_loot_context *context, const cJSON *entry) {
    static const char *const kinds[] = {"item",  "empty",        "loot_table", "tag",     "dynamic",
                                        "slots", "alternatives", "group",      "sequence"};
    return sc_loot_read_kind(context, entry, "type", kinds, G_N_ELEMENTS(kinds));
}

// Returns the ids of the items of a tag entry, for the caller to free.
static GPtrArray *items_of(const sc_loot_context *context, const cJSON *entry) {
    if (!sc_loot_is_by_reference(context))
        return sc_loot_tagged(context, "item", sc_doc_text(&context->doc, entry, "name"));
    return sc_loot_options(context, "item", sc_doc_field(&context->doc, entry, "items"), NULL);
}

static void add_ids(candidate own, const GPtrArray *ids, candidate_list *candidates) {
    for (guint i = 0; i < ids->len; i++) {
        cJSON *id = SC_ARENA_NEW(&candidates->arena, cJSON, 1);
        id->type = cJSON_String;
        id->valuestring = sc_arena_text(&candidates->arena, ids->pdata[i]);
        own.member = id;
        SC_PUSH(candidates->entries, own);
    }
}

static bool is_tag(const cJSON *field) {
    return cJSON_IsString(field) && field->valuestring[0] == '#';
}

// Adds a candidate for each item or table that an entry names.
static void add_members(candidate own, int kind, candidate_list *candidates) {
    const sc_loot_context *context = own.scope.context;
    const cJSON *value =
        kind == TABLE ? sc_doc_field(&context->doc, own.scope.object, "value") : NULL;
    if (kind == TAG || is_tag(value)) {
        g_autoptr(GPtrArray) ids = kind == TAG
                                       ? items_of(context, own.scope.object)
                                       : sc_loot_options(context, "loot_table", value, NULL);
        add_ids(own, ids, candidates);
        return;
    }
    bool is_list = cJSON_IsArray(value);
    for (own.member = is_list ? value->child : value; own.member;
         own.member = is_list ? own.member->next : NULL)
        SC_PUSH(candidates->entries, own);
}

static void add_candidates(loot_scope scope, int kind, candidate_list *candidates) {
    const sc_loot_context *context = scope.context;
    const cJSON *entry = scope.object;
    int32_t weight = sc_json_get(entry, "weight")
                         ? sc_doc_int(&context->doc, entry, "weight", 0, SC_MAX_LOOT_NUMBER)
                         : 1;
    float bonus = (float)sc_loot_int_or(context, entry, "quality", 0) * context->at->luck;
    candidate own = {scope, NULL, MAX(sc_floor((float)weight + bonus), 0)};
    if ((kind == TAG || kind == TABLE) && sc_doc_flag(&context->doc, entry, "expand"))
        add_members(own, kind, candidates);
    else
        SC_PUSH(candidates->entries, own);
}

// Adds the plain entries that an entry stands for, and returns whether it applies. "alternatives"
// stops at the first child that applies, "sequence" at the first that does not, and "group" takes
// them all. A group of one child applies only if that child does.
static bool expand(const loot_scope *outer, const cJSON *entry, candidate_list *candidates) {
    const sc_loot_context *context = outer->context;
    loot_scope own = {context, entry, outer};
    if (!sc_loot_spend(context, entry, 1) || !sc_loot_conditions_hold(context, entry))
        return false;
    int kind = entry_kind(context, entry);
    if (kind < ALTERNATIVES) {
        add_candidates(own, kind, candidates);
        return true;
    }
    if (sc_loot_is_by_reference(context) && sc_json_get(entry, "modifier"))
        outer = sc_arena_copy(&candidates->arena, &own, sizeof own);
    const cJSON *children = sc_json_get(entry, "children"), *child;
    cJSON_ArrayForEach (child, children) {
        bool applies = expand(outer, child, candidates);
        if (kind == ALTERNATIVES && applies)
            return true;
        if (!applies && (kind == SEQUENCE || !children->child->next))
            return false;
    }
    return kind != ALTERNATIVES;
}

static void expand_all(const loot_scope *outer, const cJSON *entries, candidate_list *candidates) {
    const cJSON *entry;
    cJSON_ArrayForEach (entry, entries) {
        expand(outer, entry, candidates);
    }
}

static void free_candidates(candidate_list *candidates) {
    SC_LIST_FREE(candidates->entries);
    sc_arena_free(&candidates->arena);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(candidate_list, free_candidates)

// Picks a candidate by weight, or returns NULL if none has any. With only one the game makes no
// draw.
static const candidate *choose(const candidate_list *candidates, sc_random *random) {
    int64_t total = 0, weighted_count = 0;
    for (size_t i = 0; i < candidates->entries.count; i++) {
        total += candidates->entries.items[i].weight;
        weighted_count += candidates->entries.items[i].weight > 0;
    }
    int64_t left = weighted_count > 1 ? sc_random_below(random, (int32_t)MIN(total, INT32_MAX)) : 0;
    for (size_t i = 0; i < candidates->entries.count; i++) {
        left -= candidates->entries.items[i].weight;
        if (left < 0)
            return &candidates->entries.items[i];
    }
    return NULL;
}

static void roll_table(const loot_scope *table, sc_stacks *drops);

static void roll_member(const candidate *chosen, int kind, sc_stacks *drops) {
    const loot_scope *entry = &chosen->scope;
    sc_loot_context inner = *entry->context;
    if (kind == TAG) {
        drop_stack(entry, sc_stack_of(sc_loot_read_item(&inner, chosen->member, NULL), 1), drops);
    } else if (++inner.depth > MAX_NESTED_TABLES) {
        sc_doc_fail(&inner.doc, entry->object, "tables nested deeper than %d", MAX_NESTED_TABLES);
    } else {
        const cJSON *table = sc_packs_resolve(inner.packs, "loot_table", &entry->context->doc,
                                              chosen->member, &inner.doc);
        roll_table(&(loot_scope){&inner, table, entry}, drops);
    }
}

// The entries "dynamic" and "slots" give stacks that are in the world already.
static void roll_stacks(const loot_scope *entry, int kind, sc_stacks *drops) {
    const sc_loot_context *context = entry->context;
    SC_AUTO sc_stacks stacks = {0};
    if (kind == DYNAMIC)
        sc_list_dynamic_drops(context, sc_doc_text(&context->doc, entry->object, "name"), &stacks);
    else
        sc_list_slot_source(context, sc_doc_field(&context->doc, entry->object, "slot_source"),
                            &stacks);
    for (size_t i = 0; i < stacks.count && !sc_failed(context->doc.error); i++)
        if (kind == DYNAMIC || stacks.items[i].count)
            drop_stack(entry, stacks.items[i], drops);
}

static void roll_entry(candidate chosen, sc_stacks *drops) {
    const sc_loot_context *context = chosen.scope.context;
    int kind = entry_kind(context, chosen.scope.object);
    if (chosen.member) {
        // The older format forgets the functions of a tag that is expanded.
        if (kind == TAG && !sc_loot_is_by_reference(context))
            chosen.scope.object = NULL;
        roll_member(&chosen, kind, drops);
    } else if (kind == ITEM) {
        sc_item item = sc_loot_read_item(context, chosen.scope.object, "name");
        drop_stack(&chosen.scope, sc_stack_of(item, 1), drops);
    } else if (kind == TAG || kind == TABLE) {
        g_auto(candidate_list) members = {0};
        add_members(chosen, kind, &members);
        for (size_t i = 0; i < members.entries.count && !sc_failed(context->doc.error); i++)
            roll_member(&members.entries.items[i], kind, drops);
    } else if (kind == DYNAMIC || kind == SLOTS) {
        roll_stacks(&chosen.scope, kind, drops);
    }
}

static int64_t roll_count(const sc_loot_context *context, const cJSON *pool) {
    int64_t rolls = sc_number_provider_int(context, sc_doc_field(&context->doc, pool, "rolls"));
    const cJSON *bonus = sc_json_get(pool, "bonus_rolls");
    return bonus ? rolls + sc_floor(sc_number_provider_float(context, bonus) * context->at->luck)
                 : rolls;
}

static void roll_table(const loot_scope *table, sc_stacks *drops) {
    const sc_loot_context *context = table->context;
    const cJSON *pools = sc_json_get(table->object, "pools"), *pool;
    cJSON_ArrayForEach (pool, pools) {
        const loot_scope scope = {context, pool, table};
        int64_t rolls = sc_loot_conditions_hold(context, pool) ? roll_count(context, pool) : 0;
        for (; rolls > 0 && sc_loot_spend(context, pool, 1); rolls--) {
            g_auto(candidate_list) candidates = {0};
            expand_all(&scope, sc_doc_array(&context->doc, pool, "entries"), &candidates);
            const candidate *chosen = choose(&candidates, context->random);
            if (chosen)
                roll_entry(*chosen, drops);
        }
    }
}

void sc_loot_roll_entries(const sc_loot_context *context, const cJSON *entries, sc_stacks *drops) {
    const loot_scope root = {context, NULL, NULL};
    g_auto(candidate_list) candidates = {0};
    expand_all(&root, entries, &candidates);
    for (size_t i = 0; i < candidates.entries.count && !sc_failed(context->doc.error); i++)
        roll_entry(candidates.entries.items[i], drops);
}

static void roll(sc_loot_context *context, const cJSON *table, sc_stacks *drops) {
    if (!context->at->seed && !context->at->uses_level_random &&
        sc_json_get(table, "random_sequence")) {
        g_autofree char *name = sc_identifier(sc_doc_text(&context->doc, table, "random_sequence"));
        context->random = sc_loot_sequence(&context->level->server->loot, name);
    }
    roll_table(&(loot_scope){context, table, NULL}, drops);
}

void sc_loot_roll_table(sc_loot_context *context, const char *id, sc_stacks *drops) {
    if (sc_packs_has(context->packs, "loot_table", id) &&
        sc_packs_read(context->packs, "loot_table", id, &context->doc, &context->run->error))
        roll(context, context->doc.root, drops);
}

static void append_all_but_empty(sc_stacks *loot, const sc_stacks *rolled) {
    for (size_t i = 0; i < rolled->count; i++)
        if (rolled->items[i].count)
            SC_PUSH(*loot, rolled->items[i]);
}

void sc_roll_loot(const sc_loot_situation *situation, const char *table, sc_stacks *loot) {
    g_auto(sc_loot_run) run;
    sc_loot_context context = sc_loot_start(&run, situation);
    SC_AUTO sc_stacks rolled = {0};
    sc_loot_roll_table(&context, table, &rolled);
    append_all_but_empty(loot, &rolled);
}

void sc_roll_loot_field(const sc_loot_situation *situation, const sc_doc *from, const cJSON *field,
                        sc_stacks *loot) {
    g_auto(sc_loot_run) run;
    sc_loot_context outer = sc_loot_in_file(sc_loot_start(&run, situation), *from), context;
    const cJSON *table = sc_loot_resolve(&outer, "loot_table", field, &context);
    SC_AUTO sc_stacks rolled = {0};
    roll(&context, table, &rolled);
    if (!sc_failed(&run.error))
        append_all_but_empty(loot, &rolled);
    sc_loot_pass_error(&run, from->error);
}

// The wall form of a block, such as a wall torch, shares the table of the standing form. A block
// with no table gets an empty document, and drops nothing.
static sc_doc table_of(const sc_loot_context *context, sc_block block) {
    sc_doc *table = &context->level->server->loot.tables[block];
    if (table->file)
        return *table;
    const sc_item_info *item = &sc_items[sc_blocks[block].item];
    g_autofree char *id = g_strconcat(
        "blocks/", sc_blocks[item->wall_block == block ? item->block : block].name, NULL);
    if (!sc_packs_has(context->packs, "loot_table", id) ||
        !sc_packs_read(context->packs, "loot_table", id, table, context->doc.error))
        *table = (sc_doc){.file = ""};
    return *table;
}

void sc_roll_block_loot(const sc_loot_situation *situation, sc_stacks *loot) {
    g_auto(sc_loot_run) run;
    sc_loot_context context = sc_loot_start(&run, situation);
    context = sc_loot_in_file(context, table_of(&context, sc_state_block[*situation->state]));
    roll(&context, context.doc.root, loot);
}
