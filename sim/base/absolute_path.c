#include "sim/base/absolute_path.h"

#include <glib.h>
#include <stdlib.h>

char *sc_absolute_path(const char *path) {
    // Once the current folder is deleted it has no path, and a relative one rightly leads nowhere.
    g_autofree char *here = g_path_is_absolute(path) ? NULL : realpath(".", NULL);
    return here ? g_build_filename(here, path, NULL) : g_strdup(path);
}

const char *sc_keep_absolute_path(sc_arena *arena, const char *path) {
    g_autofree char *whole = sc_absolute_path(path);
    return sc_arena_text(arena, whole);
}
