#include "replay/simulation/unloaded_chunks.h"

#include "corpus/anvil/chunk_nbt.h"
#include "corpus/compression.h"

typedef struct {
    sc_chunk_pos pos;
    size_t record; // the index of its latest copy in the spool
} entry;

struct sc_unloaded_chunks {
    GHashTable *entries;
    sc_spool *spool; // NULL until it is needed
};

sc_unloaded_chunks *sc_unloaded_create(void) {
    sc_unloaded_chunks *unloaded = g_new(sc_unloaded_chunks, 1);
    *unloaded = (sc_unloaded_chunks){sc_chunk_table_create(g_free), NULL};
    return unloaded;
}

void sc_unloaded_free(sc_unloaded_chunks *unloaded) {
    if (!unloaded)
        return;
    g_hash_table_unref(unloaded->entries);
    sc_spool_free(unloaded->spool);
    g_free(unloaded);
}

void sc_unloaded_put_packed(sc_unloaded_chunks *unloaded, sc_chunk_pos pos, GString *packed,
                            sc_error *error) {
    if (!unloaded->spool)
        unloaded->spool = sc_spool_create(NULL, error);
    if (!unloaded->spool) {
        g_string_free(packed, true);
        return;
    }
    entry *added = g_new(entry, 1);
    *added = (entry){pos, unloaded->spool->records.count};
    g_hash_table_replace(unloaded->entries, &added->pos, added);
    sc_spool_add(unloaded->spool, (sc_place){"", pos}, packed, error);
}

void sc_unloaded_put(sc_unloaded_chunks *unloaded, const sc_chunk *chunk, sc_error *error) {
    g_autoptr(GString) saved = sc_chunk_to_nbt(chunk, true);
    sc_unloaded_put_packed(unloaded, chunk->pos, sc_compress(SC_ZSTD, saved), error);
}

bool sc_unloaded_has(const sc_unloaded_chunks *unloaded, sc_chunk_pos pos) {
    return g_hash_table_contains(unloaded->entries, &pos);
}

GString *sc_unloaded_get_packed(const sc_unloaded_chunks *unloaded, sc_chunk_pos pos,
                                sc_error *error) {
    const entry *found = g_hash_table_lookup(unloaded->entries, &pos);
    GString *packed = g_string_new("");
    sc_spool_read(unloaded->spool, found->record, packed, error);
    return packed;
}

sc_chunk *sc_unloaded_get(const sc_unloaded_chunks *unloaded, sc_chunk_pos pos, sc_error *error) {
    g_autoptr(GString) packed = sc_unloaded_get_packed(unloaded, pos, error);
    g_autoptr(GString) saved = sc_failed(error) ? NULL
                                                : sc_decompress(SC_ZSTD, packed->str, packed->len,
                                                                SC_MAX_CHUNK_BYTES, error);
    sc_chunk *chunk = saved ? sc_chunk_from_nbt(saved, pos, error) : NULL;
    if (chunk)
        chunk->knows_entities = true;
    return chunk;
}

int sc_by_chunk_position(const void *a, const void *b, void *context) {
    return sc_chunk_pos_compare(*(const sc_chunk_pos *)a, *(const sc_chunk_pos *)b);
}

sc_chunk_positions sc_unloaded_list(const sc_unloaded_chunks *unloaded, GHashTable *loaded) {
    sc_chunk_positions all = {0};
    GHashTableIter each;
    g_hash_table_iter_init(&each, unloaded->entries);
    for (void *pos; g_hash_table_iter_next(&each, &pos, NULL);)
        if (!g_hash_table_contains(loaded, pos))
            SC_PUSH(all, *(const sc_chunk_pos *)pos);
    SC_SORT(all, sc_by_chunk_position);
    return all;
}
