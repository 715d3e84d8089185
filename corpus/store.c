#include "corpus/store.h"

#include "corpus/anvil/save_writer.h"
#include "corpus/bedrock/storage.h"
#include "corpus/bedrock/sub_chunks.h"
#include "corpus/corpus_files/corpus_file.h"
#include "corpus/rings.h"
#include "sim/base/workers.h"

#include <stdlib.h>

typedef struct {
    sc_place place;
    sc_hash digest;
} placed_digest;

struct sc_store {
    sc_outputs outputs;
    sc_spool *records;        // Each chunk's bytes for `outputs.file`, or NULL if there is none.
    sc_spool *sub_chunks;     // Likewise for `outputs.sub_chunks`.
    sc_save_writer *save;     // NULL unless a save is written.
    sc_census *census;        // Only a digest file has a use for it.
    GStringChunk *dimensions; // Copies of the names from sources, which the store may outlast.
    GMutex lock;              // Guards `dimensions`, `digests` and `rings`.
    SC_LIST(placed_digest) digests;
    sc_places rings;
    bool has_spawn;
    sc_pos spawn;
    sc_arena arena;
};

sc_store *sc_store_create(const sc_outputs *outputs, sc_error *error) {
    g_autoptr(sc_store) store = g_new0(sc_store, 1);
    store->outputs = *outputs;
    store->census = sc_census_create();
    store->dimensions = g_string_chunk_new(64);
    SC_OWN(&store->arena, store->digests);
    SC_OWN(&store->arena, store->rings);
    g_mutex_init(&store->lock);
    if (outputs->file)
        store->records = sc_spool_create(outputs->file, error);
    if (outputs->sub_chunks)
        store->sub_chunks = sc_spool_create(outputs->sub_chunks, error);
    if (outputs->world)
        store->save = sc_save_writer_create(outputs->world, error);
    return sc_failed(error) ? NULL : g_steal_pointer(&store);
}

void sc_store_free(sc_store *store) {
    if (!store)
        return;
    sc_spool_free(store->records);
    sc_spool_free(store->sub_chunks);
    sc_save_writer_free(store->save);
    sc_census_free(store->census);
    g_string_chunk_free(store->dimensions);
    g_mutex_clear(&store->lock);
    sc_arena_free(&store->arena);
    g_free(store);
}

bool sc_store_add(sc_store *store, const char *dimension, const sc_chunk *chunk, sc_error *error) {
    sc_place place = {dimension, chunk->pos};
    sc_bedrock_mapping *mapping = store->outputs.bedrock;
    sc_census *census = store->outputs.digests_only ? store->census : NULL;
    g_autofree sc_digest *digest =
        mapping ? sc_digest_bedrock_chunk(mapping, chunk, census) : sc_digest_chunk(chunk, census);
    g_mutex_lock(&store->lock);
    SC_PUSH(store->digests, (placed_digest){place, digest->whole});
    g_mutex_unlock(&store->lock);
    if (store->records) {
        GString *record = store->outputs.digests_only ? sc_digest_file_chunk(place, digest)
                                                      : sc_corpus_record(chunk);
        sc_spool_add(store->records, place, record, error);
    }
    if (store->sub_chunks)
        sc_spool_add(store->sub_chunks, place, sc_sub_chunk_lines(mapping, place, chunk), error);
    if (store->save)
        sc_save_writer_add(store->save, dimension, chunk, error);
    return !sc_failed(error);
}

static bool writes_part(const sc_store *store) {
    return store->records && store->outputs.is_part && !store->outputs.digests_only;
}

bool sc_store_takes_rings(const sc_store *store) {
    return store->save || writes_part(store);
}

bool sc_store_add_ring(sc_store *store, const char *dimension, const sc_chunk *chunk,
                       sc_error *error) {
    g_mutex_lock(&store->lock);
    sc_place place = {g_string_chunk_insert_const(store->dimensions, dimension), chunk->pos};
    SC_PUSH(store->rings, place);
    g_mutex_unlock(&store->lock);
    if (writes_part(store))
        sc_spool_add(store->records, place, sc_corpus_record(chunk), error);
    // The game saves every proto chunk with a list of entities, and with plains until it has
    // biomes.
    static const char *const placeholder[] = {"minecraft:plains"};
    sc_chunk saved = *chunk;
    saved.biome_names = chunk->biome_names ? chunk->biome_names : placeholder;
    saved.knows_entities = true;
    if (store->save)
        sc_save_writer_add(store->save, place.dimension, &saved, error);
    return !sc_failed(error);
}

void sc_store_set_spawn(sc_store *store, sc_pos spawn) {
    store->spawn = spawn;
    store->has_spawn = true;
}

typedef struct {
    sc_store *store;
    const sc_source *source;
} copy_job;

// A worker task that copies one chunk of the source. From a digest file it copies the digests as
// they are.
static bool add_entry(void *context, size_t index, int32_t worker, sc_error *error) {
    const copy_job *work = context;
    sc_store *store = work->store;
    const sc_source_entry *entry = &work->source->entries.items[index];
    g_mutex_lock(&store->lock);
    sc_place place = {g_string_chunk_insert_const(store->dimensions, entry->place.dimension),
                      entry->place.pos};
    if (entry->digest)
        SC_PUSH(store->digests, (placed_digest){place, entry->digest->whole});
    g_mutex_unlock(&store->lock);
    if (entry->digest) {
        if (!store->records)
            return true;
        return sc_spool_add(store->records, place, sc_digest_file_chunk(place, entry->digest),
                            error);
    }
    g_autoptr(sc_chunk) chunk = sc_source_chunk(work->source, entry, error);
    return chunk && sc_store_add(store, place.dimension, chunk, error);
}

static bool add_ring_entry(void *context, size_t index, int32_t worker, sc_error *error) {
    const copy_job *work = context;
    const sc_source_entry *entry = &work->source->rings.items[index];
    g_autoptr(sc_chunk) chunk = sc_source_chunk(work->source, entry, error);
    return chunk && sc_store_add_ring(work->store, entry->place.dimension, chunk, error);
}

bool sc_store_add_source(sc_store *store, const sc_source *source, int32_t threads,
                         sc_error *error) {
    g_assert(source->read_chunk || (!store->save && !store->sub_chunks &&
                                    (!store->records || store->outputs.digests_only)));
    if (store->outputs.bedrock)
        sc_bedrock_mapping_recall(store->outputs.bedrock, source->provenance);
    const cJSON *state;
    cJSON_ArrayForEach (state, source->census) {
        // The cap keeps an absurd count in a file from overflowing the sum.
        sc_census_add_named(store->census, state->string, (int64_t)MIN(state->valuedouble, 0x1p40));
    }
    copy_job work = {store, source};
    return sc_run_tasks(sc_thread_count(threads), source->entries.count, add_entry, &work, error) &&
           (!sc_store_takes_rings(store) ||
            sc_run_tasks(sc_thread_count(threads), source->rings.count, add_ring_entry, &work,
                         error));
}

static int by_place(const void *a, const void *b, void *context) {
    return sc_place_compare(((const placed_digest *)a)->place, ((const placed_digest *)b)->place);
}

static sc_world_digest total_of(sc_store *store) {
    SC_SORT(store->digests, by_place);
    sc_hasher *hasher = sc_hasher_create(SC_SHA256);
    for (size_t i = 0; i < store->digests.count; i++)
        sc_total_add(hasher, store->digests.items[i].place, &store->digests.items[i].digest);
    sc_hash hash = sc_hasher_finish(hasher);
    sc_world_digest total = {sc_hash_hex(&hash), store->digests.count};
    sc_hasher_free(hasher);
    return total;
}

// Returns a copy of the provenance for a file that is in the store's edition.
static cJSON *provenance_in_edition(const sc_store *store, const cJSON *provenance) {
    cJSON *copy = cJSON_Duplicate(provenance, true);
    if (store->outputs.bedrock)
        sc_describe_mapping(store->outputs.bedrock, copy);
    return copy;
}

static void write_sub_chunks(sc_store *store, const cJSON *of_chunks, sc_error *error) {
    FILE *stream = sc_output_open(store->outputs.sub_chunks, error);
    if (!stream)
        return;
    g_autoptr(cJSON) provenance = provenance_in_edition(store, of_chunks);
    g_autoptr(GString) head = sc_sub_chunk_file_head(provenance);
    sc_write_buffer(stream, head);
    sc_spool_sort(store->sub_chunks, sc_spool_record_by_place);
    sc_spool_copy_all(store->sub_chunks, stream, error);
    sc_output_commit(store->outputs.sub_chunks, error);
}

static void write_digests(sc_store *store, FILE *stream, sc_store_extras extras,
                          sc_world_digest total, sc_error *error) {
    g_autoptr(cJSON) census = sc_census_json(store->census);
    g_autoptr(cJSON) provenance = provenance_in_edition(store, extras.provenance);
    g_autoptr(GString) head = sc_digest_file_head(provenance);
    g_autoptr(GString) tail = sc_digest_file_tail(extras.timeline, census, total);
    sc_write_buffer(stream, head);
    sc_spool_sort(store->records, sc_spool_record_by_place);
    sc_spool_copy_all(store->records, stream, error);
    sc_write_buffer(stream, tail);
}

static int by_place_of_digest(const void *place, const void *digest) {
    return sc_place_compare(*(const sc_place *)place, ((const placed_digest *)digest)->place);
}

// Returns a copy of the provenance for a save or a part, which also has the rings and the spawn. A
// save that began as another has rings only if that had, and keeps those that are still unfinished.
static cJSON *provenance_with_rings(sc_store *store, sc_store_extras extras) {
    cJSON *copy = cJSON_Duplicate(extras.provenance, true);
    const sc_source *input = extras.base.input;
    for (size_t i = 0; input && i < input->rings.count; i++) {
        sc_place place = input->rings.items[i].place;
        if (store->digests.count == 0 ||
            !bsearch(&place, store->digests.items, store->digests.count, sizeof(placed_digest),
                     by_place_of_digest))
            SC_PUSH(store->rings, place);
    }
    if (store->rings.count > 0 && (!input || input->has_rings))
        sc_describe_rings(copy, &store->rings);
    if (store->has_spawn && !sc_json_get(copy, "spawn"))
        cJSON_AddItemToObject(
            copy, "spawn",
            cJSON_CreateIntArray((int[]){store->spawn.x, store->spawn.y, store->spawn.z}, 3));
    return copy;
}

bool sc_store_finish(sc_store *store, sc_store_extras extras, sc_world_digest *total,
                     sc_error *error) {
    *total = total_of(store);
    g_autoptr(cJSON) with_rings =
        sc_store_takes_rings(store) ? provenance_with_rings(store, extras) : NULL;
    FILE *stream = store->records ? sc_output_open(store->outputs.file, error) : NULL;
    if (stream) {
        if (store->outputs.digests_only)
            write_digests(store, stream, extras, *total, error);
        else
            sc_corpus_file_write(stream, writes_part(store) ? with_rings : extras.provenance,
                                 store->records, extras.timeline, error);
        sc_output_commit(store->outputs.file, error);
    }
    if (store->sub_chunks && !sc_failed(error))
        write_sub_chunks(store, extras.provenance, error);
    if (sc_failed(error))
        return false;
    if (!store->save)
        return true;
    return sc_save_writer_finish(store->save, with_rings, extras.dimensions, extras.base, error);
}

void sc_add_world_digest_json(cJSON *json, sc_world_digest total) {
    cJSON_AddNumberToObject(json, "chunks", (double)total.chunks);
    cJSON_AddStringToObject(json, "digest", total.digest.text);
}
