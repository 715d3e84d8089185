// A temporary folder for the files that other programs leave, and helpers to write and copy such
// files.
#pragma once

#include "corpus/output/paths.h"
#include "sim/base/arena.h"

// The folder, and an arena for text that is to last as long as it does.
typedef struct {
    const char *folder; // absolute
    sc_arena arena;
} sc_scratch;

// Makes a new folder among the system's temporary files. Returns NULL on failure.
sc_scratch *sc_scratch_create(sc_error *error);

// Removes the folder with all that is in it. The scratch may be NULL.
void sc_scratch_free(sc_scratch *scratch);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(sc_scratch, sc_scratch_free)

// Returns the path of a file in the folder. The text lasts as long as the scratch.
const char *sc_scratch_path(sc_scratch *scratch, const char *format, ...) G_GNUC_PRINTF(2, 3);

// The next three do not look at what is in their way, so they are only for paths in a scratch
// folder or in an output that is still being written.

// Writes a file, which appears whole or not at all.
bool sc_write_file_atomically(const char *path, const GString *bytes, sc_error *error);

// Copies a file, or a folder with all that is in it. An executable file stays executable.
bool sc_copy_tree(const char *from, const char *to, sc_error *error);

// Makes the folder that `path` is to be in, with its parents.
bool sc_make_folder_for(const char *path, sc_error *error);

// Resolves a path that is written in `file` against that file's folder. Free it with g_free.
char *sc_path_beside(const char *file, const char *written);
