// A folder for the files that other programs leave, and the handling of paths and copies.
#pragma once

#include "corpus/output/paths.h"
#include "sim/base/arena.h"

typedef struct {
    const char *folder; // absolute
    sc_arena arena;
} sc_scratch;

// Among the system's temporary files.
sc_scratch *sc_scratch_create(sc_error *error);

// Removes the folder too.
void sc_scratch_free(sc_scratch *scratch);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(sc_scratch, sc_scratch_free)

// A path in the folder. It lasts as long as the scratch.
const char *sc_scratch_path(sc_scratch *scratch, const char *format, ...) G_GNUC_PRINTF(2, 3);

// These three replace whatever is in their way, so they are only for paths in a scratch folder or
// in the draft of an output.
bool sc_write_whole(const char *path, const GString *bytes, sc_error *error);
bool sc_copy_tree(const char *from, const char *to, sc_error *error); // a file, or a whole folder
bool sc_make_folder_for(const char *path, sc_error *error);

// `written` as seen from the folder of `file`.
char *sc_path_beside(const char *file, const char *written);
