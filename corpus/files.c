#include "corpus/files.h"

#include "sim/base/list.h"

#include <fcntl.h>
#include <glib/gstdio.h>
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
    limit_bytes = is_capped ? SC_MAX_PIPED_BYTES : limit_bytes;
    while (!is_too_large && !feof(stream) && !ferror(stream) && bytes->len <= limit_bytes)
        g_string_append_len(bytes, block, (gssize)fread(block, 1, sizeof block, stream));
    bool read = !ferror(stream) || sc_fail_errno(error, path);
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

bool sc_same_file(const char *a, const char *b) {
    GStatBuf first, second;
    return a && b && g_stat(a, &first) == 0 && g_stat(b, &second) == 0 &&
           first.st_dev == second.st_dev && first.st_ino == second.st_ino;
}

void sc_remove_tree(const char *path) {
    g_autoptr(GDir) folder =
        g_file_test(path, G_FILE_TEST_IS_SYMLINK) ? NULL : g_dir_open(path, 0, NULL);
    for (const char *name; folder && (name = g_dir_read_name(folder));) {
        g_autofree char *inner = g_build_filename(path, name, NULL);
        sc_remove_tree(inner);
    }
    (void)g_remove(path);
}

bool sc_check_new_file(const char *path, sc_error *error) {
    return !g_file_test(path, G_FILE_TEST_EXISTS) || g_file_test(path, G_FILE_TEST_IS_REGULAR) ||
           sc_fail(error, "%s: exists, and is not a file", path);
}

// A file with no name yet, so that a kill leaves nothing behind. Not every file system has them.
static int open_nameless(const char *path) {
    g_autofree char *folder = g_path_get_dirname(path);
    return g_file_test("/proc/self/fd", G_FILE_TEST_IS_DIR)
               ? open(folder, O_TMPFILE | O_RDWR | O_CLOEXEC, 0666)
               : -1;
}

// A link cannot replace a file, so it gets a draft's name first: its inode's, which no other has.
static char *name_draft(const sc_new_file *file, sc_error *error) {
    struct stat status = {0};
    (void)fstat(fileno(file->stream), &status);
    g_autofree char *own = g_strdup_printf("/proc/self/fd/%d", fileno(file->stream));
    g_autofree char *path =
        g_strdup_printf("%s.unfinished-%" G_GUINT64_FORMAT, file->path, (guint64)status.st_ino);
    if (linkat(AT_FDCWD, own, AT_FDCWD, path, AT_SYMLINK_FOLLOW) == 0)
        return g_steal_pointer(&path);
    sc_fail_errno(error, file->path);
    return NULL;
}

bool sc_new_file_open(sc_new_file *file, const char *path, sc_error *error) {
    *file = (sc_new_file){.path = path};
    if (!sc_check_new_file(path, error))
        return false;
    int descriptor = open_nameless(path);
    g_autofree char *draft_path =
        descriptor < 0 ? g_strconcat(path, ".unfinished-XXXXXX", NULL) : NULL;
    if (draft_path)
        descriptor = g_mkstemp_full(draft_path, O_RDWR, 0666);
    if (descriptor < 0)
        return sc_fail_errno(error, path);
    file->stream = fdopen(descriptor, "w+b");
    file->draft_path = g_steal_pointer(&draft_path);
    return true;
}

bool sc_new_file_close(sc_new_file *file, sc_error *error) {
    if (fflush(file->stream) != 0 || ferror(file->stream) || fsync(fileno(file->stream)) != 0)
        sc_fail_errno(error, file->path);
    if (!sc_failed(error) && !file->draft_path)
        file->draft_path = name_draft(file, error);
    if (fclose(file->stream) != 0)
        sc_fail_errno(error, file->path);
    if (!sc_failed(error) && g_rename(file->draft_path, file->path) != 0)
        sc_fail_errno(error, file->path);
    if (sc_failed(error) && file->draft_path)
        (void)g_remove(file->draft_path);
    g_free(file->draft_path);
    return !sc_failed(error);
}

sc_lines sc_lines_of(const char *text, size_t size) {
    bool has_mark = size >= 3 && memcmp(text, "\xEF\xBB\xBF", 3) == 0;
    return (sc_lines){text + (has_mark ? 3 : 0), text + size, 0};
}

bool sc_next_line(sc_lines *lines, GString *line) {
    while (lines->next < lines->end) {
        const char *first = lines->next, *last = first;
        while (last < lines->end && *last != '\n' && *last != '\r')
            last++;
        lines->next =
            last +
            (lines->end - last >= 2 && last[0] == '\r' && last[1] == '\n' ? 2 : last < lines->end);
        lines->number++;
        while (first < last && g_ascii_isspace(*first))
            first++;
        while (first < last && g_ascii_isspace(last[-1]))
            last--;
        g_string_append_len(g_string_truncate(line, 0), first, last - first);
        if (line->len)
            return true;
    }
    return false;
}

bool sc_check_no_zero_bytes(const GString *line, sc_error *error) {
    return strlen(line->str) == line->len ||
           sc_fail(error, "it holds zero bytes, so the file is damaged or is not UTF-8");
}
