#include "corpus/corpus_files/spool.h"

#include <errno.h>
#include <glib/gstdio.h>

// The nearest folder that exists so far.
static char *folder_for(const sc_output *output) {
    const char *path = output ? sc_output_path(output) : NULL;
    char *folder = path ? g_path_get_dirname(path) : g_strdup(g_get_tmp_dir());
    while (path && !g_file_test(folder, G_FILE_TEST_EXISTS)) {
        g_autofree char *missing = folder;
        folder = g_path_get_dirname(missing);
    }
    return folder;
}

sc_spool *sc_spool_create(const sc_output *output, sc_error *error) {
    const char *path = output && sc_output_path(output) ? sc_output_name(output) : g_get_tmp_dir();
    g_autofree char *folder = folder_for(output);
    g_autofree char *name = g_build_filename(folder, ".simctl-spool-XXXXXX", NULL);
    int descriptor = g_mkstemp(name);
    if (descriptor < 0) {
        sc_fail_errno(error, path);
        return NULL;
    }
    (void)g_unlink(name);
    sc_spool *spool = g_new(sc_spool, 1);
    *spool = (sc_spool){.path = path, .descriptor = descriptor};
    g_mutex_init(&spool->lock);
    return spool;
}

void sc_spool_free(sc_spool *spool) {
    if (!spool)
        return;
    close(spool->descriptor);
    g_mutex_clear(&spool->lock);
    g_free(spool->records.items);
    g_free(spool);
}

bool sc_spool_add(sc_spool *spool, sc_place place, GString *record, sc_error *error) {
    g_autoptr(GString) owned = record;
    g_mutex_lock(&spool->lock);
    sc_spooled added = {place, spool->size, owned->len};
    SC_PUSH(spool->records, added);
    spool->size += added.size;
    g_mutex_unlock(&spool->lock);
    errno = ENOSPC; // a short write sets no error of its own
    return pwrite(spool->descriptor, owned->str, added.size, (off_t)added.offset) ==
               (ssize_t)added.size ||
           sc_fail_errno(error, spool->path);
}

int sc_spooled_by_place(const void *a, const void *b, void *context) {
    return sc_place_compare(((const sc_spooled *)a)->place, ((const sc_spooled *)b)->place);
}

void sc_spool_sort(sc_spool *spool, GCompareDataFunc compare) {
    SC_SORT(spool->records, compare);
}

bool sc_spool_read(const sc_spool *spool, size_t index, GString *out, sc_error *error) {
    sc_spooled record = spool->records.items[index];
    return pread(spool->descriptor, sc_put_space(out, record.size), record.size,
                 (off_t)record.offset) == (ssize_t)record.size ||
           sc_fail_errno(error, spool->path);
}

bool sc_spool_copy_all(const sc_spool *spool, FILE *stream, sc_error *error) {
    g_autoptr(GString) record = g_string_new("");
    for (size_t i = 0;
         i < spool->records.count && sc_spool_read(spool, i, g_string_truncate(record, 0), error);
         i++)
        sc_write_buffer(stream, record);
    return !sc_failed(error);
}
