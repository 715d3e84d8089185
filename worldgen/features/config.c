// Readers of the plain fields of feature configs. Block predicates are in block_predicates.c, and
// block state providers in state_providers.c.
#include "worldgen/features/config.h"

#include "sim/world/heightmap.h"

sc_block_set sc_doc_block_tag(sc_packs *packs, const sc_doc *doc, const cJSON *object,
                              const char *key) {
    const char *name = sc_doc_text(doc, object, key);
    if (!sc_failed(doc->error) && !sc_packs_has(packs, "tags/block", name))
        sc_doc_fail(doc, sc_json_get(object, key), "no pack has the block tag \"%s\"", name);
    return sc_failed(doc->error) ? (sc_block_set){0} : sc_block_tag(packs, name, doc->error);
}

sc_block_set sc_doc_blocks(sc_feature_loader *loader, const sc_doc *doc, const cJSON *object,
                           const char *key) {
    return sc_doc_block_set(loader->packs, doc, sc_doc_field(doc, object, key));
}

sc_block_set sc_implied_blocks(sc_feature_loader *loader, const sc_doc *doc, const char *list) {
    bool is_inverted = *list == '!';
    g_auto(GStrv) names = g_strsplit(list + is_inverted, " ", -1);
    sc_block_set all = {0};
    for (char **name = names; *name; name++) {
        if (**name != '#')
            sc_block_set_add(&all, sc_default_state((sc_block)sc_block_find(*name)));
        else if (sc_packs_has(loader->packs, "tags/block", *name + 1))
            all = sc_block_set_union(all, sc_block_tag(loader->packs, *name + 1, doc->error));
    }
    return is_inverted ? sc_block_set_complement(all) : all;
}

sc_direction sc_doc_direction(const sc_doc *doc, const cJSON *object, const char *key) {
    return (sc_direction)sc_doc_choice(doc, object, key, "direction", sc_direction_names,
                                       SC_DIRECTIONS);
}

sc_heightmap_kind sc_doc_heightmap(const sc_doc *doc, const cJSON *object, const char *key) {
    return (sc_heightmap_kind)sc_doc_choice(doc, object, key, "heightmap", sc_heightmap_names,
                                            SC_HEIGHTMAP_KINDS);
}

sc_pos sc_doc_block_pos(const sc_doc *doc, const cJSON *object, const char *key) {
    int32_t values[3] = {0};
    sc_doc_ints(doc, object, key, SC_MAX_BLOCK_COORDINATE, values, 3);
    return (sc_pos){values[0], values[1], values[2]};
}

int32_t sc_doc_int_or(const sc_doc *doc, const cJSON *object, const char *key, int32_t low,
                      int32_t high, int32_t absent) {
    return sc_json_get(object, key) ? sc_doc_int(doc, object, key, low, high) : absent;
}

double sc_doc_number_in(const sc_doc *doc, const cJSON *object, const char *key, double low,
                        double high) {
    double value = sc_doc_number(doc, object, key);
    if (value < low || value > high)
        sc_doc_fail(doc, sc_doc_field(doc, object, key), "expected a number from %g to %g", low,
                    high);
    return value;
}

double sc_doc_number_or(const sc_doc *doc, const cJSON *object, const char *key, double low,
                        double high, double absent) {
    return sc_json_get(object, key) ? sc_doc_number_in(doc, object, key, low, high) : absent;
}

bool sc_doc_bool_or(const sc_doc *doc, const cJSON *object, const char *key, bool absent) {
    return sc_json_get(object, key) ? sc_doc_bool(doc, object, key) : absent;
}

float sc_doc_chance(const sc_doc *doc, const cJSON *object, const char *key) {
    return (float)sc_doc_number_in(doc, object, key, 0, 1);
}

const cJSON *sc_doc_nonempty_array(const sc_doc *doc, const cJSON *object, const char *key,
                                   int32_t *count) {
    const cJSON *array = sc_doc_array(doc, object, key);
    *count = cJSON_GetArraySize(array);
    if (*count == 0)
        sc_doc_fail(doc, array, "the list is empty");
    return array;
}

sc_state_list sc_doc_states(sc_arena *arena, const sc_doc *doc, const cJSON *object,
                            const char *key) {
    sc_state_list list = {0};
    const cJSON *entries = sc_doc_nonempty_array(doc, object, key, &list.count), *entry;
    sc_state *next = SC_ARENA_NEW(arena, sc_state, (size_t)list.count);
    list.items = next;
    cJSON_ArrayForEach (entry, entries)
        *next++ = sc_doc_state(doc, entry, NULL);
    return list;
}

sc_state_list sc_doc_default_states(sc_feature_loader *loader, const sc_doc *doc,
                                    const cJSON *field) {
    g_autoptr(GPtrArray) ids = sc_doc_id_set(loader->packs, "block", doc, field);
    sc_state *states = SC_ARENA_NEW(loader->arena, sc_state, ids->len + 1);
    int32_t count = 0;
    for (guint i = 0; i < ids->len; i++) {
        int block = sc_block_find(ids->pdata[i]);
        if (block >= 0)
            states[count++] = sc_default_state((sc_block)block);
    }
    return (sc_state_list){states, count};
}

sc_weights sc_doc_weights(sc_arena *arena, const sc_doc *doc, const cJSON *entries) {
    enum { MAX_TOTAL = 1 << 30 };
    int32_t *next = SC_ARENA_NEW(arena, int32_t, (size_t)cJSON_GetArraySize(entries));
    sc_weights weights = {.ends = next};
    const cJSON *entry;
    cJSON_ArrayForEach (entry, entries) {
        weights.total += sc_doc_int(doc, entry, "weight", 0, MAX_TOTAL - weights.total);
        *next++ = weights.total;
    }
    if (weights.total == 0)
        sc_doc_fail(doc, entries, "no entry has any weight");
    return weights;
}

int32_t sc_draw_weighted(const sc_weights *weights, sc_random *random) {
    int32_t roll = sc_random_below(random, weights->total), index = 0;
    while (roll >= weights->ends[index])
        index++;
    return index;
}
