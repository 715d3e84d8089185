// Reads structure processor lists from JSON.
#include "sim/data/json_nbt.h"
#include "worldgen/features/templates/processors.h"
#include "worldgen/features/templates/template_manager.h"

enum { MAX_CAPPED_DEPTH = 8 };

static float chance_or_zero(const sc_doc *doc, const cJSON *json, const char *key) {
    return sc_json_get(json, key) ? sc_doc_float(doc, json, key) : 0;
}

// Reads a rule's "position_predicate". `json` is NULL if it has none.
static sc_pos_rule_test read_position_test(const sc_doc *doc, const cJSON *json) {
    static const char *const kinds[] = {"always_true", "linear_pos", "axis_aligned_linear_pos"},
                             *const axes[] = {"x", "y", "z"};
    enum { ALWAYS_TRUE, LINEAR, AXIS_ALIGNED };
    int kind =
        json ? sc_doc_choice(doc, json, "predicate_type", "position test", kinds, 3) : ALWAYS_TRUE;
    if (kind < LINEAR)
        return (sc_pos_rule_test){0};
    sc_pos_rule_test test = {.is_used = true,
                             .axis = kind == LINEAR ? -1 : SC_Y,
                             .near_chance = chance_or_zero(doc, json, "min_chance")};
    test.far_chance = chance_or_zero(doc, json, "max_chance");
    test.near = sc_doc_int_or(doc, json, "min_dist", INT32_MIN, INT32_MAX, 0);
    test.far = sc_doc_int_or(doc, json, "max_dist", INT32_MIN, INT32_MAX, 0);
    if (kind == AXIS_ALIGNED && sc_json_get(json, "axis"))
        test.axis = sc_doc_choice(doc, json, "axis", "axis", axes, 3);
    if (test.near >= test.far)
        sc_doc_fail(doc, json, "min_dist must be less than max_dist");
    return test;
}

static void read_block_entity_modifier(sc_template_manager *templates, const sc_doc *doc,
                                       const cJSON *json, sc_processor_rule *rule) {
    static const char *const kinds[] = {"passthrough", "clear", "append_static", "append_loot"};
    sc_arena *arena = &templates->arena;
    rule->data = sc_doc_choice(doc, json, "type", "block entity modifier", kinds, 4);
    if (rule->data == SC_DATA_MERGED) {
        rule->added = sc_nbt_of_json(arena, sc_doc_object(doc, json, "data"));
    } else if (rule->data == SC_DATA_LOOTED) {
        sc_nbt *added = sc_nbt_new(arena, SC_NBT_COMPOUND);
        sc_nbt_set(added, "LootTable",
                   sc_nbt_new_text(arena, sc_templates_intern(
                                              templates, sc_doc_text(doc, json, "loot_table"))));
        rule->added = added;
    }
}

static void read_rules(sc_template_manager *templates, const sc_doc *doc, const cJSON *json,
                       sc_structure_processor *processor) {
    const cJSON *rules = sc_doc_array(doc, json, "rules"), *entry;
    processor->rules =
        SC_ARENA_NEW(&templates->arena, sc_processor_rule, (size_t)cJSON_GetArraySize(rules));
    cJSON_ArrayForEach (entry, rules) {
        sc_processor_rule *rule = &processor->rules[processor->rule_count++];
        rule->input =
            sc_doc_rule_test(templates->packs, &templates->arena, doc, entry, "input_predicate");
        rule->location =
            sc_doc_rule_test(templates->packs, &templates->arena, doc, entry, "location_predicate");
        rule->distance = read_position_test(doc, sc_json_get(entry, "position_predicate"));
        rule->output = sc_doc_state(doc, entry, "output_state");
        if (sc_json_get(entry, "block_entity_modifier"))
            read_block_entity_modifier(templates, doc, sc_json_get(entry, "block_entity_modifier"),
                                       rule);
        // Collect the blocks that any rule may match, so that others can skip the rules at once.
        processor->blocks = sc_block_set_union(processor->blocks, rule->input.blocks);
    }
}

static sc_block_set read_ignored(const sc_doc *doc, const cJSON *json) {
    sc_block_set set = {0};
    const cJSON *states = sc_doc_array(doc, json, "blocks"), *state;
    cJSON_ArrayForEach (state, states) {
        sc_block block = sc_state_block[sc_doc_state(doc, state, NULL)];
        set.bits[block / 64] |= 1ULL << block % 64;
    }
    return set;
}

// `depth` counts the capped processors that this one is inside.
static void read_processor(sc_template_manager *templates, const sc_doc *doc, const cJSON *json,
                           sc_structure_processor *processor, int depth) {
    static const char *const kinds[] = {"nop",
                                        "block_ignore",
                                        "block_rot",
                                        "gravity",
                                        "jigsaw_replacement",
                                        "rule",
                                        "block_age",
                                        "blackstone_replace",
                                        "lava_submerged_block",
                                        "protected_blocks",
                                        "capped"};
    processor->kind = (sc_processor_kind)sc_doc_choice(doc, json, "processor_type", "processor",
                                                       kinds, G_N_ELEMENTS(kinds));
    if (depth > MAX_CAPPED_DEPTH)
        sc_doc_fail(doc, json, "capped processors are more than %d deep", MAX_CAPPED_DEPTH);
    switch (sc_failed(doc->error) ? SC_PROCESS_NOTHING : processor->kind) {
    case SC_PROCESS_IGNORE: processor->blocks = read_ignored(doc, json); break;
    case SC_PROCESS_ROT:
        processor->chance = sc_doc_chance(doc, json, "integrity");
        memset(&processor->blocks, 0xFF, sizeof processor->blocks);
        if (sc_json_get(json, "rottable_blocks"))
            processor->blocks =
                sc_doc_block_set(templates->packs, doc, sc_json_get(json, "rottable_blocks"));
        break;
    case SC_PROCESS_GRAVITY:
        processor->heightmap = sc_json_get(json, "heightmap")
                                   ? sc_doc_heightmap(doc, json, "heightmap")
                                   : SC_WORLD_SURFACE_WG;
        processor->offset = sc_doc_int_or(doc, json, "offset", -SC_MAX_HEIGHT, SC_MAX_HEIGHT, 0);
        break;
    case SC_PROCESS_RULES: read_rules(templates, doc, json, processor); break;
    case SC_PROCESS_AGE: processor->chance = sc_doc_float(doc, json, "mossiness"); break;
    case SC_PROCESS_PROTECT:
        processor->blocks =
            sc_doc_block_set(templates->packs, doc, sc_doc_field(doc, json, "value"));
        break;
    case SC_PROCESS_CAPPED:
        processor->limit = sc_doc_int_provider(&templates->arena, doc, json, "limit", 1, INT32_MAX);
        processor->delegate = SC_ARENA_NEW(&templates->arena, sc_structure_processor, 1);
        read_processor(templates, doc, sc_doc_object(doc, json, "delegate"), processor->delegate,
                       depth + 1);
        break;
    default: break;
    }
}

// A list is either an array, or an object that has one as "processors".
static sc_processor_list *read_list(sc_template_manager *templates, const sc_doc *doc,
                                    const cJSON *json) {
    const cJSON *entries = sc_doc_array(doc, json, cJSON_IsArray(json) ? NULL : "processors"),
                *entry;
    sc_processor_list *list = SC_ARENA_NEW(&templates->arena, sc_processor_list, 1);
    list->items = SC_ARENA_NEW(&templates->arena, sc_structure_processor,
                               (size_t)cJSON_GetArraySize(entries));
    cJSON_ArrayForEach (entry, entries) {
        sc_structure_processor *processor = &list->items[list->count++];
        read_processor(templates, doc, entry, processor, 0);
        list->needs_all_blocks |= processor->kind == SC_PROCESS_CAPPED;
    }
    return list;
}

const sc_processor_list *sc_doc_processors(sc_template_manager *templates, const sc_doc *doc,
                                           const cJSON *field) {
    sc_doc own;
    const cJSON *json =
        sc_packs_resolve(templates->packs, "worldgen/processor_list", doc, field, &own);
    if (!json)
        return NULL;
    sc_processor_list *list = g_hash_table_lookup(templates->lists, &json);
    if (list)
        return list;
    list = read_list(templates, &own, json);
    const cJSON **key = SC_ARENA_NEW(&templates->arena, const cJSON *, 1);
    *key = json;
    g_hash_table_insert(templates->lists, key, list);
    return list;
}

const sc_processor_list *sc_builtin_processors(sc_template_manager *templates, sc_error *error,
                                               const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdelimit(g_strdup_vprintf(format, arguments), "'", '"');
    va_end(arguments);
    // The manager outlasts a change of seed, after which the same lists are asked for again.
    sc_processor_list *list = g_hash_table_lookup(templates->own_lists, text);
    if (list)
        return list;
    g_autoptr(cJSON) json = cJSON_Parse(text);
    assert(json);
    list = read_list(templates, &SC_DOC("the processors of a structure type", json, error), json);
    g_hash_table_insert(templates->own_lists, sc_arena_text(&templates->arena, text), list);
    return list;
}
