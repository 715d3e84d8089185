#include "corpus/bedrock/rules.h"

#include "sim/data/archive.h"
#include "sim/data/nbt_edit.h"

#include <stdlib.h>

// scripts/tables/embed.py generates this table. Its last entry has a NULL path.
extern const sc_embedded_file sc_bedrock_files[];

cJSON *sc_bedrock_table(const char *name) {
    const sc_embedded_file *file = sc_bedrock_files;
    while (file->path && strcmp(file->path, name) != 0)
        file++;
    assert(file->path);
    return cJSON_Parse(file->text);
}

void sc_list_bedrock_rules(sc_bedrock_rules *rules, const cJSON *table) {
    const cJSON *group, *entry;
    cJSON_ArrayForEach (group, table) {
        const cJSON *states = sc_json_get(group, "states"), *blocks = sc_json_get(group, "blocks");
        cJSON_ArrayForEach (entry, blocks) {
            const cJSON *java = entry->child ? entry->child : entry;
            int block = sc_block_find(java->valuestring);
            assert(block >= 0);
            SC_PUSH(*rules,
                    (sc_bedrock_rule){(sc_block)block, entry->child ? java->next : entry, states});
        }
    }
}

static bool holds_text(const cJSON *json, const char *text) {
    for (const cJSON *child = json->child; child; child = child->next)
        if (holds_text(child, text))
            return true;
    return cJSON_IsString(json) && strcmp(json->valuestring, text) == 0;
}

bool sc_rule_gives_name(sc_bedrock_rule rule, const char *name) {
    return holds_text(rule.name, name);
}

// Returns the value of a state's property, or "" if its block lacks that property.
static const char *property_value(sc_state state, const char *key) {
    const sc_block_info *info = sc_state_info(state);
    for (int i = 0; i < info->property_count; i++)
        if (strcmp(sc_property_names[info->properties[i].property], key) == 0)
            return info->properties[i].values[sc_state_get(state, info->properties[i].property)];
    return "";
}

// Returns the constant that a value has for this state, or NULL.
static const cJSON *choose_case(const cJSON *value, sc_state state) {
    if (!cJSON_IsArray(value))
        return value;
    g_auto(GStrv) keys = g_strsplit(value->child->valuestring, " ", -1);
    g_autoptr(GString) values = g_string_new("");
    for (char **key = keys; *key; key++)
        g_string_append(g_string_append(values, key == keys ? "" : " "),
                        property_value(state, *key));
    const cJSON *cases = value->child->next, *found = sc_json_get(cases, values->str);
    return found ? found : cases->next;
}

static sc_nbt *tag_of_property(sc_arena *arena, const char *text) {
    if (strcmp(text, "true") == 0 || strcmp(text, "false") == 0)
        return sc_nbt_new_integer(arena, SC_NBT_BYTE, *text == 't');
    if (g_ascii_isdigit(*text))
        return sc_nbt_new_integer(arena, SC_NBT_INT, strtol(text, NULL, 10));
    return sc_nbt_new_text(arena, text);
}

// Returns NULL for a state that is left out.
static sc_nbt *evaluate(sc_arena *arena, const cJSON *value, sc_state state) {
    if (cJSON_GetArraySize(value) == 1)
        return tag_of_property(arena, property_value(state, value->child->valuestring));
    const cJSON *constant = choose_case(value, state);
    if (cJSON_IsBool(constant))
        return sc_nbt_new_integer(arena, SC_NBT_BYTE, cJSON_IsTrue(constant));
    if (cJSON_IsNumber(constant))
        return sc_nbt_new_integer(arena, SC_NBT_INT, constant->valueint);
    return cJSON_IsString(constant) ? sc_nbt_new_text(arena, constant->valuestring) : NULL;
}

sc_bedrock_state sc_apply_bedrock_rule(sc_arena *arena, sc_bedrock_rule rule, sc_state state) {
    sc_nbt *states = sc_nbt_new(arena, SC_NBT_COMPOUND);
    const cJSON *value;
    cJSON_ArrayForEach (value, rule.states) {
        sc_nbt *tag = evaluate(arena, value, state);
        if (tag)
            sc_nbt_set(states, value->string, tag);
    }
    return (sc_bedrock_state){cJSON_GetStringValue(choose_case(rule.name, state)), states};
}
