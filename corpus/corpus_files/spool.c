#include "corpus/corpus_files/spool.h"

#include <errno.h>
#include <glib/gstdio.h>

// Returns the folder for the spool's file. The output's own folder may not have been made yet, so
// this is the nearest one above the output that exists.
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
    // The open file outlives its name, so nothing is left behind if the process is killed.
    (void)g_unlink(name);
    sc_spool *spool = g_new(sc_spool, 1);
    *spool = (sc_spool){.path = path, .descriptor = descriptor};
    SC_OWN(&spool->arena, spool->records);
    g_mutex_init(&spool->lock);
    return spool;
}

void sc_spool_free(sc_spool *spool) {
    if (!spool)
        return;
    close(spool->descriptor);
    g_mutex_clear(&spool->lock);
    sc_arena_free(&spool->arena);
    g_free(spool);
}

bool sc_spool_add(sc_spool *spool, sc_place place, GString *record, sc_error *error) {
    g_autoptr(GString) owned = record;
    g_mutex_lock(&spool->lock);
    sc_spool_record added = {place, spool->size, owned->len};
    SC_PUSH(spool->records, added);
    spool->size += added.size;
    g_mutex_unlock(&spool->lock);
    // The record has a range of the file to itself, so writing it needs no lock.
    errno = ENOSPC; // A short write sets no error of its own.
    ssize_t written = pwrite(spool->descriptor, owned->str, added.size, (off_t)added.offset);
    if (written != (ssize_t)added.size)
        return sc_fail_errno(error, spool->path);
    return true;
}

int sc_spool_record_by_place(const void *a, const void *b, void *context) {
    return sc_place_compare(((const sc_spool_record *)a)->place,
                            ((const sc_spool_record *)b)->place);
}

void sc_spool_sort(sc_spool *spool, GCompareDataFunc compare) {
    SC_SORT(spool->records, compare);
}

bool sc_spool_read(const sc_spool *spool, size_t index, GString *out, sc_error *error) {
    sc_spool_record record = spool->records.items[index];
    uint8_t *space = sc_put_space(out, record.size);
    if (pread(spool->descriptor, space, record.size, (off_t)record.offset) != (ssize_t)record.size)
        return sc_fail_errno(error, spool->path);
    return true;
}

bool sc_spool_copy_all(const sc_spool *spool, FILE *stream, sc_error *error) {
    g_autoptr(GString) record = g_string_new("");
    for (size_t i = 0; i < spool->records.count; i++) {
        g_string_truncate(record, 0);
        if (!sc_spool_read(spool, i, record, error))
            break;
        sc_write_buffer(stream, record);
    }
    return !sc_failed(error);
}
