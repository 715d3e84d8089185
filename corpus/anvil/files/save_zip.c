#include "corpus/anvil/files/save_zip.h"

#include "corpus/files.h"
#include "sim/base/list.h"

#include <glib/gstdio.h>
#include <string.h>

// A zip, and each file in it, may unpack to FREE_BYTES and MAX_RATIO times its size. The regions of
// a void world, which are mostly padding, reach about half that ratio.
enum { FREE_BYTES = 256 << 20, MAX_RATIO = 100, MAX_FILE_GIB = 4 };

static bool is_bomb(uint64_t unpacked, uint64_t packed) {
    return unpacked > FREE_BYTES && (unpacked - FREE_BYTES) / MAX_RATIO > packed;
}

static bool check_sizes(zip_t *zip, const char *path, sc_error *error) {
    GStatBuf file = {0};
    (void)g_stat(path, &file);
    uint64_t total = 0;
    for (zip_int64_t i = 0; i < zip_get_num_entries(zip, 0); i++) {
        zip_stat_t entry;
        zip_stat_index(zip, (zip_uint64_t)i, 0, &entry);
        if (!g_uint64_checked_add(&total, total, entry.size) ||
            is_bomb(total, (uint64_t)file.st_size) || is_bomb(entry.size, entry.comp_size))
            return sc_fail(error,
                           "%s: %s: unpacks to more than %d times its size; if it is a save, "
                           "unzip it first",
                           path, entry.name, MAX_RATIO);
    }
    return true;
}

static zip_t *open_zip(const char *path, sc_error *error) {
    int code = 0;
    zip_t *zip = zip_open(path, ZIP_RDONLY, &code);
    if (zip)
        return zip;
    zip_error_t cause;
    zip_error_init_with_code(&cause, code);
    sc_fail(error, "%s: cannot be opened as a zip: %s", path, zip_error_strerror(&cause));
    zip_error_fini(&cause);
    return NULL;
}

zip_t *sc_save_zip_open(const char *path, sc_error *error) {
    zip_t *zip = open_zip(path, error);
    if (zip && !check_sizes(zip, path, error))
        g_clear_pointer(&zip, zip_discard);
    return zip;
}

// Some programs for Windows write backslashes, and others begin each name with "./" or "/".
static char *tidy_path(const char *name) {
    g_auto(GStrv) parts = g_strsplit_set(name, "/\\", -1);
    GString *path = g_string_new("");
    for (char **part = parts; *part; part++) {
        if (strcmp(*part, "__MACOSX") == 0)
            return g_string_free(g_string_truncate(path, 0), false);
        if (**part && strcmp(*part, ".") != 0)
            g_string_append(g_string_append(path, *part), part[1] ? "/" : "");
    }
    return g_string_free(path, false);
}

static GPtrArray *tidy_paths(zip_t *zip) {
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    for (zip_int64_t i = 0; i < zip_get_num_entries(zip, 0); i++) {
        const char *name = zip_get_name(zip, (zip_uint64_t)i, 0);
        g_ptr_array_add(paths, tidy_path(name ? name : ""));
    }
    return paths;
}

GPtrArray *sc_save_zip_entries(zip_t *zip, sc_error *error) {
    enum { MAX_PATH_BYTES = 1024 };
    g_autoptr(GPtrArray) paths = tidy_paths(zip);
    for (guint i = 0; i < paths->len && !sc_failed(error); i++) {
        g_autofree char *framed = g_strconcat("/", paths->pdata[i], "/", NULL);
        if (strlen(paths->pdata[i]) > MAX_PATH_BYTES)
            sc_fail(error, "an entry's name is longer than %d bytes", MAX_PATH_BYTES);
        else if (strstr(framed, "/../"))
            sc_fail(error, "%s: the entry climbs out of the zip", (char *)paths->pdata[i]);
    }
    return sc_failed(error) ? NULL : g_steal_pointer(&paths);
}

// Returns the first group of each entry that matches, without those that are inside another.
static GPtrArray *outermost_folders(const GPtrArray *entries, const char *pattern) {
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW | G_REGEX_DOLLAR_ENDONLY, 0, NULL);
    g_autoptr(GPtrArray) all = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < entries->len; i++) {
        g_autoptr(GMatchInfo) match = NULL;
        if (g_regex_match(regex, entries->pdata[i], 0, &match))
            g_ptr_array_add(all, g_match_info_fetch(match, 1));
    }
    sc_sort_texts(all);
    GPtrArray *outermost = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < all->len; i++)
        if (i == 0 || !g_str_has_prefix(all->pdata[i], outermost->pdata[outermost->len - 1]))
            g_ptr_array_add(outermost, g_strdup(all->pdata[i]));
    return outermost;
}

GPtrArray *sc_worlds_among(const GPtrArray *entries) {
    g_autoptr(GPtrArray) worlds = outermost_folders(entries, "^(|.*/)level\\.dat$");
    if (worlds->len > 0)
        return g_steal_pointer(&worlds);
    return outermost_folders(entries,
                             "^(|.*?/)(DIM-?1/|dimensions/.+/)?(region|entities)/r\\.[^/]+\\.mca$");
}

bool sc_is_zipped_save(const char *path) {
    if (!sc_file_starts_like(path, "PK\3\4"))
        return false;
    zip_t *zip = open_zip(path, &(sc_error){0});
    if (!zip)
        return true;
    g_autoptr(GPtrArray) entries = tidy_paths(zip);
    g_autoptr(GPtrArray) worlds = sc_worlds_among(entries);
    zip_discard(zip);
    return worlds->len > 0;
}

GBytes *sc_save_zip_read(zip_t *zip, zip_uint64_t index, size_t most, sc_error *error) {
    zip_stat_t entry;
    zip_stat_index(zip, index, 0, &entry);
    size_t size = MIN(entry.size, most);
    g_autofree char *bytes = size >> 30 < MAX_FILE_GIB ? g_try_malloc(size + 1) : NULL;
    if (!bytes) {
        sc_fail(error, "too large to unpack in memory; unzip the save first");
        return NULL;
    }
    zip_file_t *file = zip_fopen_index(zip, index, 0);
    // Asking for one byte more reaches the end, which is where the checksum is verified.
    bool is_read = file && zip_fread(file, bytes, size) == (zip_int64_t)size &&
                   (size < entry.size || zip_fread(file, bytes + size, 1) == 0);
    if (!is_read)
        sc_fail(error, "cannot be unpacked: %s",
                file ? zip_file_strerror(file) : zip_strerror(zip));
    if (file)
        zip_fclose(file);
    return is_read ? g_bytes_new_take(g_steal_pointer(&bytes), size) : NULL;
}
