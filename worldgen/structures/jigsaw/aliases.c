#include "worldgen/structures/jigsaw/aliases.h"

// A tree of aliases. A leaf has `alias` set. Any other node stands for all of its parts or, if
// `total_weight` is above 0, for one of them that is drawn by `weight`.
struct sc_alias_rule {
    sc_pool_alias alias;
    sc_alias_rule *parts;
    int32_t part_count, total_weight, weight;
};

static const char *read_id(const sc_structure_reader *reader, const cJSON *json, const char *key) {
    return sc_templates_intern(reader->templates, sc_doc_text(reader->doc, json, key));
}

static sc_alias_rule rule_with_parts_for(const sc_structure_reader *reader, const cJSON *list) {
    return (sc_alias_rule){
        .parts = SC_ARENA_NEW(reader->arena, sc_alias_rule, (size_t)cJSON_GetArraySize(list))};
}

static sc_alias_rule read_all(const sc_structure_reader *reader, const cJSON *list);

static sc_alias_rule read_rule(const sc_structure_reader *reader, const cJSON *json) {
    enum { DIRECT, RANDOM, GROUP };
    static const char *const kinds[] = {"direct", "random", "random_group"};
    const sc_doc *doc = reader->doc;
    int kind = sc_doc_choice(doc, json, "type", "pool alias", kinds, 3);
    const char *alias = kind == GROUP ? NULL : read_id(reader, json, "alias");
    if (kind == DIRECT)
        return (sc_alias_rule){.alias = {alias, read_id(reader, json, "target")}};
    const cJSON *entries = sc_doc_array(doc, json, kind == GROUP ? "groups" : "targets"), *entry;
    sc_alias_rule rule = rule_with_parts_for(reader, entries);
    cJSON_ArrayForEach (entry, entries) {
        sc_alias_rule *part = &rule.parts[rule.part_count++];
        *part = kind == GROUP ? read_all(reader, sc_doc_array(doc, entry, "data"))
                              : (sc_alias_rule){.alias = {alias, read_id(reader, entry, "data")}};
        part->weight = sc_doc_int(doc, entry, "weight", 0, INT32_MAX - rule.total_weight);
        rule.total_weight += part->weight;
    }
    if (rule.total_weight == 0)
        sc_doc_fail(doc, json, "a random alias needs a choice with some weight");
    return rule;
}

static sc_alias_rule read_all(const sc_structure_reader *reader, const cJSON *list) {
    sc_alias_rule rule = rule_with_parts_for(reader, list);
    const cJSON *entry;
    cJSON_ArrayForEach (entry, list)
        rule.parts[rule.part_count++] = read_rule(reader, entry);
    return rule;
}

const sc_alias_rule *sc_read_aliases(const sc_structure_reader *reader) {
    bool has_any = sc_json_get(reader->json, "pool_aliases") != NULL;
    sc_alias_rule all =
        read_all(reader, has_any ? sc_doc_array(reader->doc, reader->json, "pool_aliases") : NULL);
    return sc_arena_copy(reader->arena, &all, sizeof all);
}

static void draw(const sc_alias_rule *rule, sc_random *random, sc_pool_aliases *aliases) {
    if (rule->alias.alias) {
        SC_PUSH(*aliases, rule->alias);
    } else if (rule->total_weight > 0) {
        const sc_alias_rule *part = rule->parts;
        int32_t roll = sc_random_below(random, rule->total_weight);
        for (; roll >= part->weight; part++)
            roll -= part->weight;
        draw(part, random, aliases);
    } else {
        for (int32_t i = 0; i < rule->part_count; i++)
            draw(&rule->parts[i], random, aliases);
    }
}

sc_pool_aliases sc_draw_aliases(const sc_alias_rule *rule, int64_t seed, sc_pos pos) {
    sc_pool_aliases aliases = {0};
    sc_random random = sc_random_of_world_pos(seed, pos);
    draw(rule, &random, &aliases);
    return aliases;
}
