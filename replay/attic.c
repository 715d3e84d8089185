#include "replay/attic.h"

#include "corpus/chunk_nbt.h"
#include "corpus/compression.h"

typedef struct {
    sc_chunk_pos pos;
    size_t record; // the latest of it in the spool
} entry;

struct sc_attic {
    GHashTable *entries;
    sc_spool *spool; // NULL until it is needed
};

sc_attic *sc_attic_create(void) {
    sc_attic *attic = g_new(sc_attic, 1);
    *attic = (sc_attic){sc_chunk_table_create(g_free), NULL};
    return attic;
}

void sc_attic_free(sc_attic *attic) {
    if (!attic)
        return;
    g_hash_table_unref(attic->entries);
    sc_spool_free(attic->spool);
    g_free(attic);
}

void sc_attic_put_packed(sc_attic *attic, sc_chunk_pos pos, GString *packed, sc_error *error) {
    attic->spool = attic->spool ? attic->spool : sc_spool_create(NULL, error);
    if (!attic->spool) {
        g_string_free(packed, true);
        return;
    }
    entry *added = g_new(entry, 1);
    *added = (entry){pos, attic->spool->records.count};
    g_hash_table_replace(attic->entries, &added->pos, added);
    sc_spool_add(attic->spool, (sc_place){"", pos}, packed, error);
}

void sc_attic_put(sc_attic *attic, const sc_chunk *chunk, sc_error *error) {
    g_autoptr(GString) saved = sc_chunk_to_nbt(chunk, true);
    sc_attic_put_packed(attic, chunk->pos, sc_compress(SC_ZSTD, saved), error);
}

bool sc_attic_has(const sc_attic *attic, sc_chunk_pos pos) {
    return g_hash_table_contains(attic->entries, &pos);
}

GString *sc_attic_get_packed(const sc_attic *attic, sc_chunk_pos pos, sc_error *error) {
    const entry *found = g_hash_table_lookup(attic->entries, &pos);
    GString *packed = g_string_new("");
    sc_spool_read(attic->spool, found->record, packed, error);
    return packed;
}

sc_chunk *sc_attic_get(const sc_attic *attic, sc_chunk_pos pos, sc_error *error) {
    g_autoptr(GString) packed = sc_attic_get_packed(attic, pos, error);
    g_autoptr(GString) saved = sc_failed(error) ? NULL
                                                : sc_decompress(SC_ZSTD, packed->str, packed->len,
                                                                SC_MAX_CHUNK_BYTES, error);
    sc_chunk *chunk = saved ? sc_chunk_from_nbt(saved, pos, error) : NULL;
    if (chunk)
        chunk->knows_entities = true;
    return chunk;
}

static int by_position(const void *a, const void *b, void *context) {
    return sc_chunk_pos_compare(*(const sc_chunk_pos *)a, *(const sc_chunk_pos *)b);
}

sc_chunk_positions sc_attic_list(const sc_attic *attic, GHashTable *loaded) {
    sc_chunk_positions all = {0};
    GHashTableIter each;
    g_hash_table_iter_init(&each, attic->entries);
    for (void *pos; g_hash_table_iter_next(&each, &pos, NULL);)
        if (!g_hash_table_contains(loaded, pos))
            SC_PUSH(all, *(const sc_chunk_pos *)pos);
    SC_SORT(all, by_position);
    return all;
}
