#include "goldens/process/scratch.h"

#include "corpus/files.h"

#include <glib/gstdio.h>

sc_scratch *sc_scratch_create(sc_error *error) {
    g_autofree char *temporary = sc_absolute_path(g_get_tmp_dir());
    g_autofree char *folder = g_build_filename(temporary, "simctl.unfinished-XXXXXX", NULL);
    if (!g_mkdtemp_full(folder, 0700)) {
        sc_fail_errno(error, temporary);
        return NULL;
    }
    sc_scratch *scratch = g_new0(sc_scratch, 1);
    scratch->folder = sc_arena_text(&scratch->arena, folder);
    return scratch;
}

void sc_scratch_free(sc_scratch *scratch) {
    if (!scratch)
        return;
    sc_remove_tree(scratch->folder);
    sc_arena_free(&scratch->arena);
    g_free(scratch);
}

const char *sc_scratch_path(sc_scratch *scratch, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *name = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *path = g_build_filename(scratch->folder, name, NULL);
    return sc_arena_text(&scratch->arena, path);
}

static bool write_bytes(const char *path, const char *bytes, size_t size, int mode,
                        sc_error *error) {
    if (sc_failed(error))
        return false;
    GError *cause = NULL;
    if (!g_file_set_contents_full(path, size ? bytes : "", (gssize)size,
                                  G_FILE_SET_CONTENTS_CONSISTENT, mode, &cause))
        return sc_fail_glib(error, cause);
    return true;
}

bool sc_write_file_atomically(const char *path, const GString *bytes, sc_error *error) {
    return write_bytes(path, bytes->str, bytes->len, 0666, error);
}

bool sc_make_folder_for(const char *path, sc_error *error) {
    g_autofree char *folder = g_path_get_dirname(path);
    return g_mkdir_with_parents(folder, 0777) == 0 || sc_fail_errno(error, folder);
}

bool sc_copy_tree(const char *from, const char *to, sc_error *error) {
    if (!g_file_test(from, G_FILE_TEST_IS_DIR)) {
        g_autoptr(GMappedFile) file = sc_map_file(from, error);
        return file && sc_make_folder_for(to, error) &&
               write_bytes(to, g_mapped_file_get_contents(file), g_mapped_file_get_length(file),
                           g_file_test(from, G_FILE_TEST_IS_EXECUTABLE) ? 0777 : 0666, error);
    }
    g_autoptr(GPtrArray) names = sc_list_folder(from);
    for (guint i = 0; i < names->len && !sc_failed(error); i++) {
        g_autofree char *inner = g_build_filename(from, names->pdata[i], NULL);
        g_autofree char *copy = g_build_filename(to, names->pdata[i], NULL);
        // The destination may lie inside the source, and must not be copied into itself.
        if (!sc_path_within(copy, inner))
            sc_copy_tree(inner, copy, error);
    }
    return !sc_failed(error);
}

char *sc_path_beside(const char *file, const char *written) {
    g_autofree char *folder = g_path_get_dirname(file);
    return g_path_is_absolute(written) || strcmp(folder, ".") == 0
               ? g_strdup(written)
               : g_build_filename(folder, written, NULL);
}
