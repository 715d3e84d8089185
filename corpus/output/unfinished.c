#include "corpus/output/unfinished.h"

#include "corpus/files.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

// The destination's name is cut short, so that the draft's fits wherever that does.
static char *name_beside(const char *destination, const char *ending) {
    g_autofree char *folder = g_path_get_dirname(destination);
    g_autofree char *name = g_path_get_basename(destination);
    return g_strdup_printf("%s/%.200s.unfinished-%s", folder, name, ending);
}

// A file with no name yet, so that a kill leaves nothing behind. Not every file system has them.
static int open_nameless(const char *destination) {
    g_autofree char *folder = g_path_get_dirname(destination);
    return g_file_test("/proc/self/fd", G_FILE_TEST_IS_DIR)
               ? open(folder, O_TMPFILE | O_RDWR | O_CLOEXEC, 0666)
               : -1;
}

bool sc_unfinished_start(sc_unfinished *draft, const char *destination, bool is_folder) {
    int descriptor = is_folder ? -1 : open_nameless(destination);
    if (descriptor < 0) {
        g_autofree char *path = name_beside(destination, "XXXXXX");
        if (is_folder ? !g_mkdtemp_full(path, 0777)
                      : (descriptor = g_mkstemp_full(path, O_RDWR | O_CLOEXEC, 0666)) < 0)
            return false;
        draft->path = g_steal_pointer(&path);
    }
    return is_folder || (draft->stream = fdopen(descriptor, "w+b")) != NULL;
}

bool sc_unfinished_close(sc_unfinished *draft) {
    FILE *stream = g_steal_pointer(&draft->stream);
    bool is_sound = fflush(stream) == 0 && !ferror(stream);
    return fclose(stream) == 0 && is_sound;
}

// It is named after its inode, which no other file has.
static bool give_name(sc_unfinished *draft, const char *destination) {
    struct stat status = {0};
    (void)fstat(fileno(draft->stream), &status);
    g_autofree char *own = g_strdup_printf("/proc/self/fd/%d", fileno(draft->stream));
    g_autofree char *inode = g_strdup_printf("%" G_GUINT64_FORMAT, (guint64)status.st_ino);
    g_autofree char *path = name_beside(destination, inode);
    if (linkat(AT_FDCWD, own, AT_FDCWD, path, AT_SYMLINK_FOLLOW) != 0)
        return false;
    draft->path = g_steal_pointer(&path);
    return true;
}

bool sc_unfinished_finish(sc_unfinished *draft, const char *destination) {
    FILE *stream = draft->stream;
    return !stream ||
           (fflush(stream) == 0 && !ferror(stream) && fsync(fileno(stream)) == 0 &&
            (draft->path || give_name(draft, destination)) && sc_unfinished_close(draft));
}

// Fails with EEXIST if anything is there. NFS and a few others lack the flag for that, but there a
// link cannot replace a file, nor a rename a folder with anything in it.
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

// In one step where the file system can. Elsewhere the destination is absent for a moment.
static bool exchange(const char *draft, const char *destination) {
    if (renameat2(AT_FDCWD, draft, AT_FDCWD, destination, RENAME_EXCHANGE) == 0)
        return true;
    if (errno != EINVAL && errno != ENOSYS)
        return false;
    g_autofree char *aside = g_strconcat(draft, ".old", NULL);
    if (!rename_to_new(destination, aside))
        return false;
    if (rename_to_new(draft, destination)) {
        (void)rename_to_new(aside, draft);
        return true;
    }
    int cause = errno;
    (void)rename_to_new(aside, destination);
    errno = cause;
    return false;
}

// What the exchange took out is looked at again, so that even something that came in the instant
// after the first look is put back.
static bool replace(sc_unfinished *draft, sc_destination to, sc_error *error) {
    if (!to.may_replace(to.context, to.path, error))
        return false;
    if (!exchange(draft->path, to.path))
        return sc_fail_errno(error, to.name);
    if (to.may_replace(to.context, draft->path, error)) {
        sc_remove_tree(draft->path);
        return true;
    }
    if (!exchange(draft->path, to.path)) {
        g_autofree char *kept = g_steal_pointer(&draft->path);
        sc_fail_within(error, "what was there is now %s", kept);
    }
    return false;
}

bool sc_unfinished_move(sc_unfinished *draft, sc_destination destination, sc_error *error) {
    bool is_moved = rename_to_new(draft->path, destination.path) ||
                    (errno == EEXIST ? replace(draft, destination, error)
                                     : sc_fail_errno(error, destination.name));
    if (is_moved)
        g_free(g_steal_pointer(&draft->path));
    return is_moved;
}

void sc_unfinished_discard(sc_unfinished *draft) {
    if (draft->stream)
        (void)sc_unfinished_close(draft);
    if (draft->path)
        sc_remove_tree(draft->path);
    g_free(g_steal_pointer(&draft->path));
}
