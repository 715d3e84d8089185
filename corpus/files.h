// Reading files and folders. Writing them is output.h's job.
#pragma once

#include "sim/base/lines.h"

#include <stdio.h>

// Only keeping a pipe shows how long it is. A buffer grows by doubling, so this takes 512 MiB.
enum { SC_MAX_PIPED_BYTES = 384 << 20 };

// NULL on failure. A pipe can be read too.
GString *sc_read_file(const char *path, size_t limit_bytes, sc_error *error);
GMappedFile *sc_map_file(const char *path, sc_error *error);

// The names in a folder, sorted, without hidden ones. Empty if it is not a folder.
GPtrArray *sc_list_folder(const char *path);

// Fails for a folder that is there but cannot be listed, which would pass for an empty one.
bool sc_check_listable(const char *path, sc_error *error);

// Whether it is a regular file whose first bytes match that regular expression.
bool sc_file_starts_like(const char *path, const char *pattern);

// It follows no symlink, and leaves alone what is mounted inside.
void sc_remove_tree(const char *path);

// Write errors are reported when the file is committed.
static inline void sc_write_buffer(FILE *stream, const GString *buffer) {
    (void)fwrite(buffer->str, 1, buffer->len, stream);
}
