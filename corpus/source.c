#include "corpus/source.h"

#include "corpus/anvil/anvil.h"
#include "corpus/bedrock/storage.h"
#include "corpus/corpus_files/corpus_file.h"
#include "corpus/corpus_files/provenance.h"
#include "corpus/digests/digest_file.h"
#include "corpus/files.h"
#include "corpus/rings.h"
#include "sim/base/absolute_path.h"
#include "sim/data/identifier.h"

#include <stdlib.h>

bool sc_source_map(sc_source *source, const char *path, sc_cursor *contents, sc_error *error) {
    GMappedFile *file = sc_map_file(path, error);
    if (!file)
        return false;
    g_ptr_array_add(source->mapped_files, file);
    size_t size = g_mapped_file_get_length(file);
    // An empty file has no mapping, but its cursor must not hold NULL.
    *contents = (sc_cursor){
        .bytes = (const uint8_t *)(size ? g_mapped_file_get_contents(file) : ""), .size = size};
    return true;
}

int sc_source_entry_compare(const void *a, const void *b, void *context) {
    return sc_place_compare(((const sc_source_entry *)a)->place,
                            ((const sc_source_entry *)b)->place);
}

static bool open_by_content(sc_source *source, sc_error *error) {
    if (!g_file_test(source->path, G_FILE_TEST_EXISTS))
        return sc_fail(error, "%s: no such file or folder", source->path);
    if (sc_is_save(source->path))
        return sc_save_open(source, error);
    sc_cursor contents;
    if (g_file_test(source->path, G_FILE_TEST_IS_REGULAR)) {
        if (!sc_source_map(source, source->path, &contents, error))
            return false;
        if (sc_is_corpus_file(contents))
            return sc_corpus_file_open(source, contents, error);
        if (sc_is_digest_file(contents))
            return sc_digest_file_open(source, contents, error);
    } else if (!g_file_test(source->path, G_FILE_TEST_IS_DIR)) {
        return sc_fail(error, "%s: not a regular file", source->path);
    }
    return sc_fail(
        error, "%s: not a corpus, a run, a digest file, a saved world or a folder of region files",
        source->path);
}

sc_source *sc_source_create(const char *path) {
    sc_source *source = g_atomic_rc_box_new0(sc_source);
    source->path = sc_arena_text(&source->arena, path);
    SC_OWN(&source->arena, source->entries);
    source->mapped_files = g_ptr_array_new_with_free_func((GDestroyNotify)g_mapped_file_unref);
    return source;
}

void sc_source_sort(sc_source *source) {
    SC_SORT(source->entries, sc_source_entry_compare);
}

void sc_source_add_input(sc_source *source, const char *path) {
    if (path)
        SC_PUSH_IN(&source->arena, source->inputs, sc_keep_absolute_path(&source->arena, path));
}

sc_source *sc_source_view(const sc_source *source) {
    sc_source *view = sc_source_create(source->path);
    view->provenance = cJSON_Duplicate(source->provenance, true);
    view->read_chunk = source->read_chunk;
    view->timeline = source->timeline;
    view->files = source->files;
    view->is_view = true;
    for (size_t i = 0; i < source->entries.count; i++)
        SC_PUSH(view->entries, source->entries.items[i]);
    return view;
}

sc_source *sc_source_open(const char *path, sc_error *error) {
    g_autoptr(sc_source) source = sc_source_create(path);
    if (!open_by_content(source, error))
        return NULL;
    sc_source_add_input(source, path);
    sc_source_sort(source);
    for (size_t i = 1; i < source->entries.count; i++) {
        sc_place place = source->entries.items[i].place;
        if (sc_place_compare(source->entries.items[i - 1].place, place) != 0)
            continue;
        sc_fail(error, "%s: chunk (%d, %d) of %s is there twice", path, place.pos.x, place.pos.z,
                place.dimension);
        return NULL;
    }
    sc_set_rings_apart(source);
    return g_steal_pointer(&source);
}

void sc_save_base_clear(sc_save_base *base) {
    g_clear_pointer(&base->input, sc_source_free);
    g_clear_pointer(&base->files, g_hash_table_unref);
    g_clear_pointer(&base->loaded, sc_spool_free);
    g_clear_pointer(&base->extra_packs, g_ptr_array_unref);
    g_clear_pointer(&base->entity_forms, g_hash_table_unref);
}

static void clear_source(void *data) {
    sc_source *source = data;
    sc_save_base_clear(&source->base);
    if (source->timeline && !source->is_view)
        g_string_free(source->timeline, true);
    if (!source->is_view)
        sc_save_files_free(source->files);
    cJSON_Delete(source->provenance);
    cJSON_Delete(source->census);
    cJSON_Delete(source->dimensions);
    g_ptr_array_unref(source->mapped_files);
    sc_arena_free(&source->arena);
}

sc_source *sc_source_retain(sc_source *source) {
    return source ? g_atomic_rc_box_acquire(source) : NULL;
}

void sc_source_free(sc_source *source) {
    if (source)
        g_atomic_rc_box_release_full(source, clear_source);
}

void sc_source_narrow(sc_source *source, const char *dimension, const sc_area *area) {
    g_autofree char *name = dimension ? sc_identifier(dimension) : NULL;
    size_t kept = 0;
    for (size_t i = 0; i < source->entries.count; i++) {
        sc_source_entry entry = source->entries.items[i];
        if ((!name || strcmp(entry.place.dimension, name) == 0) &&
            (!area || sc_area_contains(*area, entry.place.pos)))
            source->entries.items[kept++] = entry;
    }
    // The census counts the whole source, so it is wrong for a part of it.
    if (kept < source->entries.count)
        cJSON_Delete(g_steal_pointer(&source->census));
    source->entries.count = kept;
}

static int compare_to_entry(const void *place, const void *entry) {
    return sc_place_compare(*(const sc_place *)place, ((const sc_source_entry *)entry)->place);
}

const sc_source_entry *sc_source_find(const sc_source *source, sc_place place) {
    if (source->entries.count == 0)
        return NULL;
    return bsearch(&place, source->entries.items, source->entries.count, sizeof(sc_source_entry),
                   compare_to_entry);
}

sc_chunk *sc_source_chunk(const sc_source *source, const sc_source_entry *entry, sc_error *error) {
    if (source->read_chunk)
        return source->read_chunk(entry, error);
    sc_fail(error, "%s: holds only digests, not the chunks themselves", source->path);
    return NULL;
}

sc_digest *sc_source_digest(const sc_source *source, const sc_source_entry *entry,
                            sc_census *census, sc_error *error) {
    return sc_source_digest_as(source, entry, NULL, census, error);
}

sc_digest *sc_source_digest_as(const sc_source *source, const sc_source_entry *entry,
                               sc_bedrock_mapping *mapping, sc_census *census, sc_error *error) {
    if (entry->digest) {
        size_t section_bytes =
            (size_t)entry->digest->section_count * sizeof entry->digest->sections[0];
        return g_memdup2(entry->digest, sizeof(sc_digest) + section_bytes);
    }
    g_autoptr(sc_chunk) chunk = sc_source_chunk(source, entry, error);
    if (!chunk)
        return NULL;
    return mapping ? sc_digest_bedrock_chunk(mapping, chunk, census)
                   : sc_digest_chunk(chunk, census);
}

bool sc_source_is_of_bedrock(const sc_source *source) {
    return !source->read_chunk && sc_is_of_bedrock(source->provenance);
}

bool sc_source_require_edition(const sc_source *source, bool is_bedrock, sc_error *error) {
    if (source->read_chunk || sc_source_is_of_bedrock(source) == is_bedrock)
        return true;
    if (!is_bedrock)
        return sc_fail(error, "%s: holds Bedrock's digests, not Java's", source->path);
    return sc_fail(error,
                   "%s: holds Java's digests, which cannot become Bedrock's; make it again with "
                   "--edition bedrock",
                   source->path);
}
