// Reading files and listing folders. Writing to a path that a user named is the job of
// corpus/output/output.h.
#pragma once

#include "sim/base/lines.h"

#include <stdio.h>

// The most that is read from a pipe or a device. Its length is known only after reading all of it
// into a buffer, and a buffer grows by doubling, so this limit takes 512 MiB of memory.
enum { SC_MAX_PIPED_BYTES = 384 << 20 };

// Reads a whole file, pipe or device into a new buffer. Returns NULL on failure, or if it is longer
// than `limit_bytes`.
GString *sc_read_file(const char *path, size_t limit_bytes, sc_error *error);

// Maps a regular file into memory, read-only. Returns NULL on failure.
GMappedFile *sc_map_file(const char *path, sc_error *error);

// Returns the names in a folder, sorted, without those that start with a dot. The list is empty if
// `path` is not a folder or cannot be read.
GPtrArray *sc_list_folder(const char *path);

// Fails for a folder that exists but cannot be listed, which sc_list_folder would take for an empty
// one.
bool sc_check_listable(const char *path, sc_error *error);

// Returns whether `path` is a regular file whose start matches the regular expression. Only the
// first 4 KiB are looked at.
bool sc_file_starts_like(const char *path, const char *pattern);

// Removes a file, or a folder with all that is in it, and ignores failures. It follows no symlink,
// and leaves alone any file system that is mounted inside.
void sc_remove_tree(const char *path);

// Fails for a path within a folder that would lead out of it.
bool sc_check_inner_name(const char *name, sc_error *error);

// Writes the file `name` under a folder that sc_output_open_folder gave, and makes the folders
// between them. It fails for a name that would lead out of the folder.
bool sc_write_file_in(const char *folder, const char *name, const void *bytes, size_t size,
                      sc_error *error);

// Writes a buffer to a stream. The stream remembers a write error, and sc_output_commit reports it.
static inline void sc_write_buffer(FILE *stream, const GString *buffer) {
    (void)fwrite(buffer->str, 1, buffer->len, stream);
}
