// Paths that still lead to the same place after the program has changed its folder.
#pragma once

#include "sim/base/arena.h"

// Returns an absolute path that leads where `path` does, with its symlinks kept. Free it with
// g_free.
char *sc_absolute_path(const char *path);

// Does the same, with the result in an arena.
const char *sc_keep_absolute_path(sc_arena *arena, const char *path);
