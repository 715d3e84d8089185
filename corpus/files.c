#include "corpus/files.h"

#include "sim/base/list.h"

#include <ftw.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

GString *sc_read_file(const char *path, size_t limit_bytes, sc_error *error) {
    FILE *stream = fopen(path, "rb");
    if (!stream) {
        sc_fail_errno(error, path);
        return NULL;
    }
    g_autoptr(GString) bytes = g_string_new("");
    char block[1 << 16];
    struct stat status;
    bool has_size = fstat(fileno(stream), &status) == 0 && status.st_size > 0;
    bool is_too_large = has_size && (size_t)status.st_size > limit_bytes;
    bool is_capped = !has_size && limit_bytes > SC_MAX_PIPED_BYTES;
    if (is_capped)
        limit_bytes = SC_MAX_PIPED_BYTES;
    while (!is_too_large && !feof(stream) && !ferror(stream) && bytes->len <= limit_bytes)
        g_string_append_len(bytes, block, (gssize)fread(block, 1, sizeof block, stream));
    bool read = !ferror(stream);
    if (!read)
        sc_fail_errno(error, path);
    (void)fclose(stream);
    if (is_too_large || bytes->len > limit_bytes)
        read = sc_fail(error, "%s: larger than the limit of %zu MiB%s", path, limit_bytes >> 20,
                       is_capped ? " for a pipe or a device" : "");
    return read ? g_steal_pointer(&bytes) : NULL;
}

GMappedFile *sc_map_file(const char *path, sc_error *error) {
    // A pipe cannot be mapped, and opening one would wait for its writer.
    if (g_file_test(path, G_FILE_TEST_EXISTS) && !g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
        sc_fail(error, "%s: not a regular file", path);
        return NULL;
    }
    GError *cause = NULL;
    GMappedFile *file = g_mapped_file_new(path, false, &cause);
    if (!file)
        sc_fail_glib(error, cause);
    return file;
}

GPtrArray *sc_list_folder(const char *path) {
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
    for (const char *name; folder && (name = g_dir_read_name(folder));)
        if (name[0] != '.')
            g_ptr_array_add(names, g_strdup(name));
    sc_sort_texts(names);
    return names;
}

bool sc_check_listable(const char *path, sc_error *error) {
    if (g_file_test(path, G_FILE_TEST_IS_DIR) && access(path, R_OK | X_OK) != 0)
        return sc_fail_errno(error, path);
    return true;
}

bool sc_file_starts_like(const char *path, const char *pattern) {
    FILE *stream = g_file_test(path, G_FILE_TEST_IS_REGULAR) ? fopen(path, "rb") : NULL;
    if (!stream)
        return false;
    char start[4096];
    size_t size = fread(start, 1, sizeof start, stream);
    (void)fclose(stream);
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW | G_REGEX_ANCHORED, 0, NULL);
    return g_regex_match_full(regex, start, (gssize)size, 0, 0, NULL, NULL);
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *place) {
    (void)remove(path);
    return 0;
}

void sc_remove_tree(const char *path) {
    enum { MAX_OPEN_FOLDERS = 16 };
    (void)nftw(path, remove_entry, MAX_OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS | FTW_MOUNT);
}

bool sc_check_inner_name(const char *name, sc_error *error) {
    g_auto(GStrv) parts = g_strsplit(name, "/", -1);
    for (char **part = parts; *part; part++)
        if (strcmp(*part, "..") == 0)
            return sc_fail(error, "%s: leads out of its folder", name);
    return true;
}

bool sc_write_file_in(const char *folder, const char *name, const void *bytes, size_t size,
                      sc_error *error) {
    if (!sc_check_inner_name(name, error))
        return false;
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autofree char *parent = g_path_get_dirname(path);
    GError *cause = NULL;
    // A failure to make the folders shows when the file is written.
    (void)g_mkdir_with_parents(parent, 0777);
    // With no flags, some releases of GLib do not cut short a file that is longer already.
    (void)unlink(path);
    if (!g_file_set_contents_full(path, size ? bytes : "", (gssize)size, G_FILE_SET_CONTENTS_NONE,
                                  0666, &cause))
        return sc_fail_glib(error, cause);
    return true;
}
