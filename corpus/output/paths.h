// Paths as the file system reads them. Tidying a path as text gives another place wherever ".."
// follows a symlink, or a folder that is not there.
#pragma once

#include "sim/base/error.h"

// The absolute path, with no symlink in it, at which creating `path` would create something. Its
// folder must exist, unless `may_lack_folders` is set. NULL on failure.
char *sc_resolve_path(const char *path, bool may_lack_folders, sc_error *error);

// An absolute path that leads where `path` does, with its symlinks kept.
char *sc_absolute_path(const char *path);

// Whether two paths lead to the same file or folder.
bool sc_same_file(const char *a, const char *b);

// Whether `path` is `outer`, or lies in it. Neither need exist.
bool sc_path_within(const char *path, const char *outer);

// What to write in `file` to name `path`.
char *sc_path_from(const char *file, const char *path);
