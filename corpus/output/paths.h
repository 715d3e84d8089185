// Resolving and comparing paths as the file system does. Normalising a path as text is not enough:
// it leads somewhere else wherever ".." follows a symlink, or a folder that does not exist.
#pragma once

#include "sim/base/absolute_path.h"
#include "sim/base/error.h"

// Returns the absolute path, with no symlink in it, at which creating `path` would create
// something. Its folder must exist, unless `may_lack_folders` is set. Returns NULL on failure. Free
// the result with g_free, as for each text that this header returns.
char *sc_resolve_path(const char *path, bool may_lack_folders, sc_error *error);

// Returns whether two paths lead to the same existing file or folder. Either may be NULL.
bool sc_same_file(const char *a, const char *b);

// Returns whether `path` is `outer`, or lies inside it. Neither needs to exist.
bool sc_path_within(const char *path, const char *outer);

// Returns `path` relative to the folder of `file`, which is how `file` should refer to it. If
// either cannot be resolved, the result is absolute.
char *sc_path_from(const char *file, const char *path);
