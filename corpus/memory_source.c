#include "corpus/memory_source.h"

#include "corpus/corpus_files/corpus_file.h"

void sc_memory_source_start(sc_memory_source *memory, const char *name, const sc_names *packs) {
    memory->source = sc_source_create(name);
    memory->source->read_chunk = sc_read_corpus_record;
    for (size_t i = 0; i < packs->count; i++)
        sc_source_add_input(memory->source, packs->items[i]);
    g_mutex_init(&memory->lock);
}

static void add_entry(sc_memory_source *memory, const char *dimension, const sc_chunk *chunk,
                      bool is_ring) {
    g_autoptr(GString) record = sc_corpus_record(chunk);
    sc_source *source = memory->source;
    g_mutex_lock(&memory->lock);
    sc_source_entry entry = {
        .place = {sc_arena_text(&source->arena, dimension), chunk->pos},
        .terrain = {.path = source->path,
                    .bytes = sc_arena_copy(&source->arena, record->str, record->len),
                    .size = record->len}};
    if (is_ring)
        SC_PUSH_IN(&source->arena, source->rings, entry);
    else
        SC_PUSH(source->entries, entry);
    g_mutex_unlock(&memory->lock);
}

void sc_memory_source_add(sc_memory_source *memory, const char *dimension, const sc_chunk *chunk) {
    add_entry(memory, dimension, chunk, false);
}

void sc_memory_source_add_ring(sc_memory_source *memory, const char *dimension,
                               const sc_chunk *chunk) {
    add_entry(memory, dimension, chunk, true);
}

sc_source *sc_memory_source_finish(sc_memory_source *memory, cJSON *provenance, cJSON *dimensions,
                                   const sc_error *error) {
    g_autoptr(sc_source) source = g_steal_pointer(&memory->source);
    g_mutex_clear(&memory->lock);
    source->provenance = provenance;
    source->dimensions = dimensions;
    sc_source_sort(source);
    return sc_failed(error) ? NULL : g_steal_pointer(&source);
}
