// A plain rename() would silently replace a file that appeared after the destination was checked,
// and it cannot replace a folder that holds anything. So a move first tries a rename that fails if
// something is there. If something is, the two are exchanged, the old one is checked again under
// the temporary name, and only then is it removed.
#include "corpus/output/unfinished.h"

#include "corpus/files.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

// Returns a temporary path in the destination's folder. The destination's name is cut to 200 bytes,
// so that the result stays within the usual limit of 255.
static char *name_beside(const char *destination, const char *ending) {
    g_autofree char *folder = g_path_get_dirname(destination);
    g_autofree char *name = g_path_get_basename(destination);
    return g_strdup_printf("%s/%.200s.unfinished-%s", folder, name, ending);
}

// Opens a file that has no name yet, so that nothing is left behind if the process is killed.
// Returns -1 if the file system has no such files, or if there is no /proc, which give_name needs.
static int open_nameless(const char *destination) {
    g_autofree char *folder = g_path_get_dirname(destination);
    return g_file_test("/proc/self/fd", G_FILE_TEST_IS_DIR)
               ? open(folder, O_TMPFILE | O_RDWR | O_CLOEXEC, 0666)
               : -1;
}

bool sc_unfinished_start(sc_unfinished *unfinished, const char *destination, bool is_folder) {
    int descriptor = is_folder ? -1 : open_nameless(destination);
    if (descriptor < 0) {
        g_autofree char *path = name_beside(destination, "XXXXXX");
        if (is_folder) {
            if (!g_mkdtemp_full(path, 0777))
                return false;
        } else {
            descriptor = g_mkstemp_full(path, O_RDWR | O_CLOEXEC, 0666);
            if (descriptor < 0)
                return false;
        }
        unfinished->path = g_steal_pointer(&path);
    }
    if (is_folder)
        return true;
    unfinished->stream = fdopen(descriptor, "w+b");
    return unfinished->stream != NULL;
}

bool sc_unfinished_close(sc_unfinished *unfinished) {
    FILE *stream = g_steal_pointer(&unfinished->stream);
    bool is_written = fflush(stream) == 0 && !ferror(stream);
    return fclose(stream) == 0 && is_written;
}

// Links a nameless file into its folder. The name has the file's inode number, so no other file
// will have taken it.
static bool give_name(sc_unfinished *unfinished, const char *destination) {
    struct stat status = {0};
    (void)fstat(fileno(unfinished->stream), &status);
    g_autofree char *own = g_strdup_printf("/proc/self/fd/%d", fileno(unfinished->stream));
    g_autofree char *inode = g_strdup_printf("%" G_GUINT64_FORMAT, (guint64)status.st_ino);
    g_autofree char *path = name_beside(destination, inode);
    if (linkat(AT_FDCWD, own, AT_FDCWD, path, AT_SYMLINK_FOLLOW) != 0)
        return false;
    unfinished->path = g_steal_pointer(&path);
    return true;
}

bool sc_unfinished_finish(sc_unfinished *unfinished, const char *destination) {
    FILE *stream = unfinished->stream;
    if (!stream)
        return true;
    if (fflush(stream) != 0 || ferror(stream) || fsync(fileno(stream)) != 0)
        return false;
    if (!unfinished->path && !give_name(unfinished, destination))
        return false;
    return sc_unfinished_close(unfinished);
}

// Renames, but fails with EEXIST if anything is at `to`. NFS and a few other file systems lack the
// flag for that. There it uses link() for a file, which never replaces anything, and rename() for a
// folder, which can replace only an empty one.
static bool rename_to_new(const char *from, const char *to) {
    if (renameat2(AT_FDCWD, from, AT_FDCWD, to, RENAME_NOREPLACE) == 0)
        return true;
    if (errno != EINVAL && errno != ENOSYS)
        return false;
    if (!g_file_test(from, G_FILE_TEST_IS_DIR))
        return link(from, to) == 0 && unlink(from) == 0;
    bool is_moved = rename(from, to) == 0;
    if (!is_moved && (errno == ENOTEMPTY || errno == ENOTDIR))
        errno = EEXIST;
    return is_moved;
}

// Swaps two paths, atomically where the file system can. Elsewhere it takes three renames, and the
// destination is absent for a moment.
static bool exchange(const char *unfinished, const char *destination) {
    if (renameat2(AT_FDCWD, unfinished, AT_FDCWD, destination, RENAME_EXCHANGE) == 0)
        return true;
    if (errno != EINVAL && errno != ENOSYS)
        return false;
    g_autofree char *aside = g_strconcat(unfinished, ".old", NULL);
    if (!rename_to_new(destination, aside))
        return false;
    if (rename_to_new(unfinished, destination)) {
        (void)rename_to_new(aside, unfinished);
        return true;
    }
    int cause = errno;
    (void)rename_to_new(aside, destination);
    errno = cause;
    return false;
}

// Replaces what is at the destination. That is checked both before the exchange and after it, so
// that even something that arrived just after the first check is put back.
static bool replace(sc_unfinished *unfinished, sc_destination to, sc_error *error) {
    if (!to.may_replace(to.context, to.path, error))
        return false;
    if (!exchange(unfinished->path, to.path))
        return sc_fail_errno(error, to.name);
    if (to.may_replace(to.context, unfinished->path, error)) {
        sc_remove_tree(unfinished->path);
        return true;
    }
    if (!exchange(unfinished->path, to.path)) {
        g_autofree char *kept = g_steal_pointer(&unfinished->path);
        sc_fail_within(error, "what was there is now %s", kept);
    }
    return false;
}

bool sc_unfinished_move(sc_unfinished *unfinished, sc_destination destination, sc_error *error) {
    if (!rename_to_new(unfinished->path, destination.path)) {
        if (errno != EEXIST)
            return sc_fail_errno(error, destination.name);
        if (!replace(unfinished, destination, error))
            return false;
    }
    g_free(g_steal_pointer(&unfinished->path));
    return true;
}

void sc_unfinished_discard(sc_unfinished *unfinished) {
    if (unfinished->stream)
        (void)sc_unfinished_close(unfinished);
    if (unfinished->path)
        sc_remove_tree(unfinished->path);
    g_free(g_steal_pointer(&unfinished->path));
}
