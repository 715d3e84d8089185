#include "sim/data/archive.h"

#include "sim/base/absolute_path.h"
#include "sim/base/arena.h"
#include "sim/base/bytes.h"
#include "sim/base/list.h"

#include <glib/gstdio.h>
#include <libdeflate.h>
#include <stdlib.h>
#include <zip.h>

enum { MAX_FOLDER_DEPTH = 32 };

typedef struct {
    const char *path;
    uint64_t size;
    uint32_t crc;
    uint64_t zip_index;
    const char *text; // of a file that is in memory
} entry;

struct sc_archive {
    const char *name;
    const char *absolute_path;
    zip_t *zip;
    GString *inner_jar; // what `zip` reads from, for a bundler
    GBytes *zip_bytes;  // likewise, for a zip that is in memory
    bool is_in_folder;  // the zip has the pack's folder, and not its files, at the top
    SC_LIST(entry) entries;
    sc_arena arena;
};

sc_archive *sc_archive_create(const char *name) {
    sc_archive *archive = g_new0(sc_archive, 1);
    archive->name = sc_arena_text(&archive->arena, name);
    SC_OWN(&archive->arena, archive->entries);
    return archive;
}

void sc_archive_free(sc_archive *archive) {
    if (archive->zip)
        zip_discard(archive->zip);
    if (archive->inner_jar)
        g_string_free(archive->inner_jar, true);
    g_bytes_unref(archive->zip_bytes);
    sc_arena_free(&archive->arena);
    g_free(archive);
}

bool sc_is_pack_file(const char *path) {
    const char *slash = strchr(path, '/');
    if (!slash)
        return strcmp(path, "pack.mcmeta") == 0 || strcmp(path, "version.json") == 0;
    bool hidden = path[0] == '.' || strstr(path, "/.");
    return !hidden && !g_str_has_suffix(path, "/") &&
           (g_str_has_prefix(path, "data/") || g_str_has_prefix(slash, "/data/"));
}

static bool within_limit(const sc_archive *archive, const char *path, uint64_t size,
                         sc_error *error) {
    if (size > SC_MAX_PACK_FILE_BYTES)
        return sc_fail(error, "%s: %s: larger than the limit of 256 MiB", archive->name, path);
    return true;
}

static GString *read_zipped(const sc_archive *archive, uint64_t index, sc_error *error) {
    zip_stat_t status;
    zip_stat_index(archive->zip, index, 0, &status);
    if (!within_limit(archive, status.name, status.size, error))
        return NULL;
    zip_file_t *file = zip_fopen_index(archive->zip, index, 0);
    g_autoptr(GString) bytes = g_string_new("");
    // Asking for one byte more reaches the end, which is where the checksum is verified.
    char past_end;
    bool whole = file &&
                 zip_fread(file, sc_put_space(bytes, status.size), status.size) ==
                     (zip_int64_t)status.size &&
                 zip_fread(file, &past_end, 1) == 0;
    if (!whole)
        sc_fail(error, "%s: %s: cannot be unpacked: %s", archive->name, status.name,
                file ? zip_file_strerror(file) : zip_strerror(archive->zip));
    if (file)
        zip_fclose(file);
    return whole ? g_steal_pointer(&bytes) : NULL;
}

static GString *read_loose(const sc_archive *archive, const char *path, sc_error *error) {
    g_autofree char *full_path = g_build_filename(archive->name, path, NULL);
    if (!g_file_test(full_path, G_FILE_TEST_IS_REGULAR)) { // opening a pipe would wait
        sc_fail(error, "%s: not a regular file", full_path);
        return NULL;
    }
    GError *cause = NULL;
    g_autoptr(GMappedFile) file = g_mapped_file_new(full_path, false, &cause);
    if (!file)
        sc_fail_glib(error, cause);
    if (!file || !within_limit(archive, path, g_mapped_file_get_length(file), error))
        return NULL;
    return g_string_new_len(g_mapped_file_get_contents(file),
                            (gssize)g_mapped_file_get_length(file));
}

// Lists a file. Unless `keep` is set, only its size and checksum are remembered.
static void add_text(sc_archive *archive, const char *path, const char *text, size_t size,
                     bool keep) {
    SC_PUSH(archive->entries, (entry){.path = sc_arena_text(&archive->arena, path),
                                      .size = size,
                                      .crc = libdeflate_crc32(0, text, size),
                                      .text = keep ? text : NULL});
}

static bool list_folder(sc_archive *archive, const char *prefix, int depth, sc_error *error) {
    g_autofree char *folder_path = g_build_filename(archive->name, prefix, NULL);
    if (depth > MAX_FOLDER_DEPTH)
        return sc_fail(error, "%s: folders nested deeper than %d", folder_path, MAX_FOLDER_DEPTH);
    GError *cause = NULL;
    g_autoptr(GDir) folder = g_dir_open(folder_path, 0, &cause);
    if (!folder)
        return sc_fail_glib(error, cause);
    for (const char *name; !sc_failed(error) && (name = g_dir_read_name(folder));) {
        g_autofree char *path = g_strconcat(prefix, name, NULL);
        g_autofree char *full_path = g_build_filename(folder_path, name, NULL);
        g_autofree char *inner_prefix = g_strconcat(path, "/", NULL);
        if (!g_file_test(full_path, G_FILE_TEST_IS_DIR)) {
            g_autoptr(GString) bytes =
                sc_is_pack_file(path) ? read_loose(archive, path, error) : NULL;
            if (bytes)
                add_text(archive, path, bytes->str, bytes->len, false);
        } else if (name[0] != '.' && (depth == 0 || strstr(inner_prefix, "data/"))) {
            list_folder(archive, inner_prefix, depth + 1, error);
        }
    }
    return !sc_failed(error);
}

static bool open_zip(sc_archive *archive, zip_source_t *source, zip_error_t *cause,
                     sc_error *error) {
    archive->zip = source ? zip_open_from_source(source, ZIP_RDONLY, cause) : NULL;
    if (!archive->zip) {
        zip_source_free(source);
        sc_fail(error, "%s: cannot be opened as a pack (a folder, a zip or a jar): %s",
                archive->name, zip_error_strerror(cause));
    }
    zip_error_fini(cause);
    return archive->zip != NULL;
}

// A bundler jar holds the real server jar, and this switches to that one. The file
// META-INF/versions.list names it, in a line "hash, id, path" that is separated by tabs.
static bool enter_bundle(sc_archive *archive, sc_error *error) {
    zip_int64_t index = zip_name_locate(archive->zip, "META-INF/versions.list", 0);
    if (index < 0)
        return true;
    g_autoptr(GString) list = read_zipped(archive, (uint64_t)index, error);
    if (!list)
        return false;
    g_auto(GStrv) fields = g_strsplit_set(list->str, "\t\r\n", 4);
    g_autofree char *path =
        g_strconcat("META-INF/versions/", g_strv_length(fields) >= 3 ? fields[2] : "", NULL);
    index = zip_name_locate(archive->zip, path, 0);
    if (index < 0)
        return sc_fail(error, "%s: META-INF/versions.list: the jar has no %s", archive->name, path);
    archive->inner_jar = read_zipped(archive, (uint64_t)index, error);
    if (!archive->inner_jar)
        return false;
    zip_discard(archive->zip);
    zip_error_t cause;
    zip_error_init(&cause);
    return open_zip(
        archive,
        zip_source_buffer_create(archive->inner_jar->str, archive->inner_jar->len, 0, &cause),
        &cause, error);
}

// If the pack was zipped together with the folder that holds it, returns that folder's name and a
// slash. Otherwise returns "".
static char *outer_folder(zip_t *zip) {
    const char *nested = "";
    for (zip_int64_t i = 0; i < zip_get_num_entries(zip, 0); i++) {
        const char *path = zip_get_name(zip, (uint64_t)i, 0), *slash = strchr(path, '/');
        if (strcmp(path, "pack.mcmeta") == 0 || g_str_has_prefix(path, "data/"))
            return g_strdup("");
        if (slash && !*nested && sc_is_pack_file(slash + 1))
            nested = path;
    }
    return g_strndup(nested, *nested ? strcspn(nested, "/") + 1 : 0);
}

static bool list_zip(sc_archive *archive, sc_error *error) {
    zip_error_t cause;
    zip_error_init(&cause);
    GBytes *bytes = archive->zip_bytes;
    zip_source_t *source = bytes ? zip_source_buffer_create(g_bytes_get_data(bytes, NULL),
                                                            g_bytes_get_size(bytes), 0, &cause)
                                 : zip_source_file_create(archive->name, 0, -1, &cause);
    if (!open_zip(archive, source, &cause, error) || !enter_bundle(archive, error))
        return false;
    g_autofree char *outer = outer_folder(archive->zip);
    archive->is_in_folder = *outer;
    for (uint64_t i = 0; i < (uint64_t)zip_get_num_entries(archive->zip, 0); i++) {
        zip_stat_t status;
        zip_stat_index(archive->zip, i, 0, &status);
        if (g_str_has_prefix(status.name, "../") || strstr(status.name, "/../"))
            return sc_fail(error, "%s: %s: the entry climbs out of the pack", archive->name,
                           status.name);
        if (g_str_has_prefix(status.name, outer) && sc_is_pack_file(status.name + strlen(outer)))
            SC_PUSH(archive->entries, (entry){.path = status.name + strlen(outer),
                                              .size = status.size,
                                              .crc = status.crc,
                                              .zip_index = i});
    }
    return true;
}

static int by_path(const void *a, const void *b, void *context) {
    return strcmp(((const entry *)a)->path, ((const entry *)b)->path);
}

static sc_archive *finish_opening(sc_archive *archive, sc_error *error) {
    if (archive->entries.count == 0)
        sc_fail(error, "%s: not a data pack: it has neither pack.mcmeta nor data/", archive->name);
    if (sc_failed(error)) {
        sc_archive_free(archive);
        return NULL;
    }
    SC_SORT(archive->entries, by_path);
    return archive;
}

sc_archive *sc_archive_open(const char *path, sc_error *error) {
    sc_archive *archive = sc_archive_create(path);
    archive->absolute_path = sc_keep_absolute_path(&archive->arena, path);
    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        sc_fail(error, "%s: no such pack", path);
    else if (g_file_test(path, G_FILE_TEST_IS_DIR))
        list_folder(archive, "", 0, error);
    else if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
        sc_fail(error, "%s: not a regular file", path);
    else
        list_zip(archive, error);
    return finish_opening(archive, error);
}

sc_archive *sc_archive_open_zip(const char *name, GBytes *bytes, sc_error *error) {
    sc_archive *archive = sc_archive_create(name);
    archive->zip_bytes = g_bytes_ref(bytes);
    list_zip(archive, error);
    return finish_opening(archive, error);
}

void sc_archive_add(sc_archive *archive, const char *path, const void *bytes, size_t size) {
    add_text(archive, path, size ? sc_arena_copy(&archive->arena, bytes, size) : "", size, true);
}

bool sc_archive_is_plain_zip(const sc_archive *archive) {
    size_t index;
    return archive->zip && !archive->inner_jar && !archive->is_in_folder &&
           sc_archive_find(archive, "pack.mcmeta", &index);
}

sc_archive *sc_archive_embedded(const char *name, const sc_embedded_file *files) {
    sc_archive *archive = sc_archive_create(name);
    for (; files->path; files++)
        add_text(archive, files->path, files->text, strlen(files->text), true);
    SC_SORT(archive->entries, by_path);
    return archive;
}

const char *sc_archive_name(const sc_archive *archive) {
    return archive->name;
}

const char *sc_archive_absolute_path(const sc_archive *archive) {
    return archive->absolute_path;
}

size_t sc_archive_count(const sc_archive *archive) {
    return archive->entries.count;
}

const char *sc_archive_path(const sc_archive *archive, size_t index) {
    return archive->entries.items[index].path;
}

static int compare_to_entry(const void *path, const void *item) {
    return strcmp(path, ((const entry *)item)->path);
}

bool sc_archive_find(const sc_archive *archive, const char *path, size_t *index) {
    if (archive->entries.count == 0)
        return false;
    const entry *found = bsearch(path, archive->entries.items, archive->entries.count,
                                 sizeof(entry), compare_to_entry);
    if (found)
        *index = (size_t)(found - archive->entries.items);
    return found != NULL;
}

GString *sc_archive_read(const sc_archive *archive, size_t index, sc_error *error) {
    const entry *file = &archive->entries.items[index];
    if (file->text)
        return g_string_new_len(file->text, (gssize)file->size);
    return archive->zip ? read_zipped(archive, file->zip_index, error)
                        : read_loose(archive, file->path, error);
}

sc_hash sc_archive_digest(const sc_archive *archive) {
    g_autoptr(GString) lines = g_string_new("");
    for (size_t i = 0; i < archive->entries.count; i++) {
        const entry *file = &archive->entries.items[i];
        sc_put_text(lines, file->path);
        sc_put_unsigned(g_string_append_c(lines, ' '), file->size);
        g_string_append_c(lines, ' ');
        for (int shift = 28; shift >= 0; shift -= 4)
            g_string_append_c(lines, "0123456789abcdef"[file->crc >> shift & 15]);
        g_string_append_c(lines, '\n');
    }
    return sc_sha256(lines->str, lines->len);
}
