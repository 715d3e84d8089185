#include "corpus/output/paths.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

// As many symlinks as Linux follows in one path.
enum { MAX_SYMLINKS = 40 };

// Like realpath(), but it also accepts a last part that does not exist yet: it resolves the folder,
// and appends the name. If that name is a dangling symlink, creating it would create its target, so
// the link is followed. Returns NULL on failure, with errno set.
static char *resolve(const char *path, bool may_lack_folders, int links_left) {
    char *real = realpath(path, NULL);
    if (real || errno != ENOENT)
        return real;
    g_autofree char *trimmed = g_strdup(path);
    for (size_t length = strlen(trimmed); length > 1 && trimmed[length - 1] == '/'; length--)
        trimmed[length - 1] = '\0';
    g_autofree char *name = g_path_get_basename(trimmed);
    g_autofree char *parent = g_path_get_dirname(trimmed);
    errno = ENOENT;
    if (strcmp(name, ".") == 0 || strcmp(name, "..") == 0)
        return NULL;
    g_autofree char *folder =
        may_lack_folders ? resolve(parent, true, links_left) : realpath(parent, NULL);
    if (!folder)
        return NULL;
    g_autofree char *whole = g_build_filename(folder, name, NULL);
    g_autofree char *target = g_file_read_link(whole, NULL);
    if (!target)
        return g_steal_pointer(&whole);
    g_autofree char *next =
        g_path_is_absolute(target) ? g_strdup(target) : g_build_filename(folder, target, NULL);
    errno = ELOOP;
    return links_left > 0 ? resolve(next, may_lack_folders, links_left - 1) : NULL;
}

char *sc_resolve_path(const char *path, bool may_lack_folders, sc_error *error) {
    char *resolved = resolve(path, may_lack_folders, MAX_SYMLINKS);
    if (!resolved)
        sc_fail_errno(error, path);
    return resolved;
}

bool sc_same_file(const char *a, const char *b) {
    struct stat first, second;
    return a && b && stat(a, &first) == 0 && stat(b, &second) == 0 &&
           first.st_dev == second.st_dev && first.st_ino == second.st_ino;
}

// Returns the rest of `path` after the folder `outer`, or NULL if it does not start with that
// folder.
static const char *path_after(const char *path, const char *outer) {
    size_t length = strcmp(outer, "/") == 0 ? 0 : strlen(outer);
    if (strncmp(path, outer, length) != 0)
        return NULL;
    if (path[length] == '/')
        return path + length + 1;
    return path[length] == '\0' ? path + length : NULL;
}

// Comparing the texts is not enough, because one folder can have two real paths: under a bind
// mount, or where letter case is ignored. So each folder above `path` is also compared by inode.
bool sc_path_within(const char *path, const char *outer) {
    g_autofree char *inner = resolve(path, true, MAX_SYMLINKS);
    g_autofree char *around = resolve(outer, true, MAX_SYMLINKS);
    if (!inner || !around)
        return false;
    if (path_after(inner, around))
        return true;
    for (char *slash = inner + strlen(inner); slash && slash > inner; slash = strrchr(inner, '/')) {
        *slash = '\0';
        if (sc_same_file(inner, around))
            return true;
    }
    return false;
}

char *sc_path_from(const char *file, const char *path) {
    g_autofree char *folder = g_path_get_dirname(file);
    g_autofree char *start = resolve(folder, true, MAX_SYMLINKS);
    g_autofree char *end = resolve(path, true, MAX_SYMLINKS);
    if (!start || !end)
        return sc_absolute_path(path);
    GString *relative = g_string_new("");
    while (!path_after(end, start) && strrchr(start, '/')) {
        *strrchr(start, '/') = '\0';
        g_string_append(relative, "../");
    }
    const char *rest = path_after(end, start);
    g_string_append(relative, rest ? rest : end);
    return g_string_free(relative, false);
}
