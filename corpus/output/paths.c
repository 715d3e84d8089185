#include "corpus/output/paths.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

// As many as Linux follows.
enum { MOST_SYMLINKS = 40 };

// NULL, with errno set, on failure. realpath() alone fails on a last part that is yet to be made.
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
    char *resolved = resolve(path, may_lack_folders, MOST_SYMLINKS);
    if (!resolved)
        sc_fail_errno(error, path);
    return resolved;
}

char *sc_absolute_path(const char *path) {
    // Once the current folder is deleted it has no path, and a relative one rightly leads nowhere.
    g_autofree char *here = g_path_is_absolute(path) ? NULL : realpath(".", NULL);
    return here ? g_build_filename(here, path, NULL) : g_strdup(path);
}

bool sc_same_file(const char *a, const char *b) {
    struct stat first, second;
    return a && b && stat(a, &first) == 0 && stat(b, &second) == 0 &&
           first.st_dev == second.st_dev && first.st_ino == second.st_ino;
}

// What follows `outer` in `path`; NULL if the path does not start with it.
static const char *past(const char *path, const char *outer) {
    size_t length = strlen(outer) - (strcmp(outer, "/") == 0);
    return strncmp(path, outer, length) == 0 && (path[length] == '/' || !path[length])
               ? path + length + (path[length] == '/')
               : NULL;
}

// One folder can have two real paths: under a bind mount, or where letter case is ignored.
bool sc_path_within(const char *path, const char *outer) {
    g_autofree char *inner = resolve(path, true, MOST_SYMLINKS);
    g_autofree char *around = resolve(outer, true, MOST_SYMLINKS);
    if (!inner || !around)
        return false;
    if (past(inner, around))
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
    g_autofree char *start = resolve(folder, true, MOST_SYMLINKS);
    g_autofree char *end = resolve(path, true, MOST_SYMLINKS);
    if (!start || !end)
        return sc_absolute_path(path);
    GString *way = g_string_new("");
    for (; !past(end, start) && strrchr(start, '/'); g_string_append(way, "../"))
        *strrchr(start, '/') = '\0';
    return g_string_free(g_string_append(way, past(end, start) ? past(end, start) : end), false);
}
