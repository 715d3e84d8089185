#include "sim/data/blocks.h"

#include "sim/base/bytes.h"
#include "sim/base/guess.h"
#include "sim/data/game/pack_changes.h"
#include "sim/data/game/presence.h"
#include "sim/data/identifier.h"

#include <stdlib.h>
#include <string.h>

// Compares a name in any letter case with a block's, which is in lower case.
static int compare_to_block(const void *name, const void *block) {
    const unsigned char *own = name,
                        *known = (const unsigned char *)sc_blocks[*(const sc_block *)block].name;
    for (;; own++, known++) {
        int order = (*own >= 'A' && *own <= 'Z' ? *own + ('a' - 'A') : *own) - *known;
        if (order != 0 || !*own)
            return order;
    }
}

int sc_block_find(const char *name) {
    const sc_block *found = bsearch(sc_short_name(name), sc_blocks_by_name, SC_BLOCK_COUNT,
                                    sizeof(sc_block), compare_to_block);
    return found && *found != SC_BLOCK_FOREIGN ? *found : -1;
}

const sc_block_property *sc_state_property(sc_state state, sc_property property) {
    const sc_block_info *block = sc_state_info(state);
    for (int i = 0; i < block->property_count; i++)
        if (block->properties[i].property == property)
            return &block->properties[i];
    return NULL;
}

sc_state sc_state_facing(sc_state state, sc_direction facing) {
    const sc_block_property *found = sc_state_property(state, SC_PROPERTY_FACING);
    for (int i = 0; found && i < found->value_count; i++)
        if (sc_facing(sc_state_with(state, SC_PROPERTY_FACING, i)) == facing)
            return sc_state_with(state, SC_PROPERTY_FACING, i);
    return state;
}

sc_state sc_state_as(sc_state state, sc_block block) {
    sc_state other = sc_default_state(block);
    for (int i = 0; i < sc_blocks[block].property_count; i++) {
        const sc_block_property *wanted = &sc_blocks[block].properties[i],
                                *own = sc_state_property(state, wanted->property);
        if (own && own->value_count == wanted->value_count)
            other = sc_state_with(other, own->property, sc_state_get(state, own->property));
    }
    return other;
}

void sc_pattern_append_name(GString *out, sc_state_pattern pattern) {
    const sc_block_info *block = sc_state_info(pattern.state);
    sc_put_text(out, "minecraft:");
    sc_put_text(out, block->name);
    char separator = '[';
    for (int i = 0; i < block->property_count; i++) {
        if (!(pattern.named >> i & 1))
            continue;
        const sc_block_property *property = &block->properties[i];
        sc_put_text(g_string_append_c(out, separator), sc_property_names[property->property]);
        sc_put_text(g_string_append_c(out, '='),
                    property->values[sc_state_get(pattern.state, property->property)]);
        separator = ',';
    }
    if (separator == ',')
        g_string_append_c(out, ']');
}

void sc_state_append_name(GString *out, sc_state state) {
    sc_pattern_append_name(out, (sc_state_pattern){state, UINT16_MAX});
}

bool sc_pattern_start(sc_state_pattern *pattern, const char *block_name, sc_error *error) {
    int block = sc_block_find(block_name);
    *pattern = (sc_state_pattern){.state = sc_default_state((sc_block)MAX(block, 0))};
    if (block >= 0)
        return true;
    sc_guess guess = {.typed = sc_short_name(block_name)};
    for (int i = 0; i < SC_BLOCK_FOREIGN && !sc_failed(error); i++)
        sc_guess_offer(&guess, sc_blocks[i].name);
    return sc_fail(error, "unknown block \"%s\"%s", block_name, guess.hint);
}

bool sc_pattern_set(sc_state_pattern *pattern, const char *key, const char *value,
                    sc_error *error) {
    const sc_block_info *block = sc_state_info(pattern->state);
    for (int i = 0; i < block->property_count; i++) {
        const sc_block_property *property = &block->properties[i];
        if (g_ascii_strcasecmp(key, sc_property_names[property->property]) != 0)
            continue;
        int index = sc_find_name(value, property->values, property->value_count);
        if (index < 0)
            return sc_fail(error, "%s does not accept \"%s\" for \"%s\"%s", block->name, value, key,
                           sc_guess_name(value, property->values, property->value_count).hint);
        if (pattern->named >> i & 1)
            return sc_fail(error, "\"%s\" is given twice for %s", key, block->name);
        pattern->state = sc_state_with(pattern->state, property->property, index);
        pattern->named |= 1U << i;
        return true;
    }
    sc_guess guess = {.typed = key};
    for (int i = 0; i < block->property_count; i++)
        sc_guess_offer(&guess, sc_property_names[block->properties[i].property]);
    return sc_fail(error, "%s has no property \"%s\"%s", block->name, key, guess.hint);
}

bool sc_pattern_parse(sc_state_pattern *pattern, const char *text, sc_error *error) {
    g_autofree char *name = g_strstrip(g_strdup(text));
    char *listed = strchr(name, '[');
    *pattern = (sc_state_pattern){0};
    if (!listed)
        return sc_pattern_start(pattern, name, error);
    if (!g_str_has_suffix(listed, "]"))
        return sc_fail(error, "\"%s\" should end with ]", text);
    listed[strlen(listed) - 1] = '\0';
    *listed++ = '\0';
    if (!sc_pattern_start(pattern, g_strchomp(name), error))
        return false;
    g_auto(GStrv) pairs = g_strsplit(g_strstrip(listed), ",", -1);
    for (char **pair = pairs; *pair; pair++) {
        g_auto(GStrv) sides = g_strsplit(*pair, "=", 2);
        if (g_strv_length(sides) != 2)
            return sc_fail(error, "expected key=value, not \"%s\"", *pair);
        if (!sc_pattern_set(pattern, g_strstrip(sides[0]), g_strstrip(sides[1]), error))
            return false;
    }
    return true;
}

bool sc_pattern_matches(sc_state_pattern pattern, sc_state state) {
    const sc_block_info *block = sc_state_info(state);
    if (block != sc_state_info(pattern.state))
        return false;
    for (int i = 0; i < block->property_count; i++) {
        const sc_block_property *property = &block->properties[i];
        if ((pattern.named >> i & 1) && sc_state_get(state, property->property) !=
                                            sc_state_get(pattern.state, property->property))
            return false;
    }
    return true;
}

sc_state sc_doc_state(const sc_doc *doc, const cJSON *object, const char *key) {
    const cJSON *node = sc_doc_field(doc, object, key), *property;
    bool is_by_id = sc_doc_has_change(doc, SC_STATES_BY_ID);
    const char *name_key = is_by_id ? "id" : "Name",
               *list_key = is_by_id ? "properties" : "Properties";
    const cJSON *properties =
        sc_json_get(node, list_key) ? sc_doc_object(doc, node, list_key) : NULL;
    sc_state_pattern pattern;
    sc_error cause = {0};
    sc_pattern_start(&pattern,
                     sc_doc_text(doc, node, is_by_id && cJSON_IsString(node) ? NULL : name_key),
                     &cause);
    cJSON_ArrayForEach (property, properties) {
        sc_pattern_set(&pattern, property->string, sc_doc_text(doc, property, NULL), &cause);
    }
    if (doc->schema && sc_require_state(doc->schema, pattern.state, &cause))
        pattern.state = sc_pattern_state_in(doc->schema, pattern);
    if (sc_failed(&cause))
        sc_doc_fail(doc, node, "%s", cause.message);
    return pattern.state;
}
