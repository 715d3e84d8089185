#include "corpus/digests/census.h"

#include <stdatomic.h>

struct sc_census {
    _Atomic int64_t counts[SC_STATE_COUNT]; // By state id. This common case takes no lock.
    GMutex lock;                            // Guards `named`.
    GHashTable *named;                      // From a state's name to its int64_t count.
};

sc_census *sc_census_create(void) {
    sc_census *census = g_new0(sc_census, 1);
    census->named = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_mutex_init(&census->lock);
    return census;
}

void sc_census_free(sc_census *census) {
    g_hash_table_unref(census->named);
    g_mutex_clear(&census->lock);
    g_free(census);
}

void sc_census_add_named(sc_census *census, const char *name, int64_t count) {
    g_mutex_lock(&census->lock);
    int64_t *total = g_hash_table_lookup(census->named, name);
    if (!total) {
        total = g_new0(int64_t, 1);
        g_hash_table_insert(census->named, g_strdup(name), total);
    }
    *total += count;
    g_mutex_unlock(&census->lock);
}

void sc_census_add(sc_census *census, const sc_chunk *chunk, sc_state state, int64_t count) {
    if (state < SC_STATE_COUNT)
        census->counts[state] += count;
    else
        sc_census_add_named(census, chunk->foreign_names.items[state - SC_STATE_COUNT], count);
}

typedef struct {
    char *name;
    int64_t count;
} named_count;

static int by_name(const void *a, const void *b, void *context) {
    return strcmp(((const named_count *)a)->name, ((const named_count *)b)->name);
}

cJSON *sc_census_json(const sc_census *census) {
    SC_AUTO SC_LIST(named_count) all = {0};
    for (int state = 0; state < SC_STATE_COUNT; state++) {
        if (census->counts[state] == 0)
            continue;
        GString *name = g_string_new("");
        sc_state_append_name(name, (sc_state)state);
        SC_PUSH(all, (named_count){g_string_free(name, false), census->counts[state]});
    }
    GHashTableIter named;
    g_hash_table_iter_init(&named, census->named);
    for (void *name, *count; g_hash_table_iter_next(&named, &name, &count);)
        SC_PUSH(all, (named_count){g_strdup(name), *(int64_t *)count});
    SC_SORT(all, by_name);
    cJSON *json = cJSON_CreateObject();
    for (size_t i = 0; i < all.count; i++) {
        named_count *each = &all.items[i];
        // A state that was counted both by id and by name is there twice, so carry its count on.
        if (i + 1 < all.count && by_name(each, each + 1, NULL) == 0)
            each[1].count += each->count;
        else
            cJSON_AddNumberToObject(json, each->name, (double)each->count);
        g_free(each->name);
    }
    return json;
}
