// The functions of simctl/source.h that read, digest and write a source that is already open.
#include "corpus/store.h"
#include "sim/data/identifier.h"

size_t sc_source_chunk_count(const sc_source *source) {
    return source->entries.count;
}

sc_place sc_source_place(const sc_source *source, size_t index) {
    g_assert(index < source->entries.count);
    return source->entries.items[index].place;
}

sc_chunk *sc_source_read_chunk(const sc_source *source, sc_place place, sc_error *error) {
    g_autofree char *dimension = sc_identifier(place.dimension ? place.dimension : "overworld");
    const sc_source_entry *entry = sc_source_find(source, (sc_place){dimension, place.pos});
    return entry ? sc_source_chunk(source, entry, error) : NULL;
}

char *sc_source_provenance(const sc_source *source) {
    return sc_json_print_utf8(source->provenance);
}

static bool store_all(const sc_source *source, const sc_outputs *outputs, int32_t threads,
                      sc_world_digest *total, sc_error *error) {
    g_autoptr(sc_store) store = sc_store_create(outputs, error);
    sc_store_extras extras = {source->provenance, source->dimensions, source->timeline,
                              source->base};
    return store && sc_store_add_source(store, source, threads, error) &&
           (!outputs->world || !source->complete_save ||
            source->complete_save(source->recipe, store, error)) &&
           sc_store_finish(store, extras, total, error);
}

bool sc_source_world_digest(const sc_source *source, int32_t threads, sc_world_digest *digest,
                            sc_error *error) {
    return store_all(source, &(sc_outputs){0}, threads, digest, error);
}

bool sc_source_write(const sc_source *source, const char *path, sc_source_format format,
                     bool overwrite, sc_error *error) {
    if (format != SC_AS_DIGEST_FILE && !source->read_chunk)
        return sc_fail(error, "%s: holds only digests, not the chunks themselves", source->path);
    if (format == SC_AS_SAVE && !source->dimensions)
        return sc_fail(error,
                       "%s: only chunks that a generator or a simulation has just made can be "
                       "written as a save, since a save needs the settings of their world",
                       source->path);
    g_autoptr(sc_output_rules) rules = sc_output_rules_create(overwrite);
    for (size_t i = 0; i < source->inputs.count; i++)
        sc_output_rules_add_input(rules, source->inputs.items[i]);
    g_auto(sc_outputs) outputs = {.digests_only = format == SC_AS_DIGEST_FILE};
    if (format == SC_AS_SAVE)
        outputs.world = sc_output_claim(rules, path, &sc_save_kind, error);
    else
        outputs.file = sc_output_claim(rules, path, &sc_chunk_file_kind, error);
    sc_world_digest total;
    return !sc_failed(error) && store_all(source, &outputs, 0, &total, error);
}
