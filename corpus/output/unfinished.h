// Atomic writing. A file or a folder is written beside its destination, on the same file system,
// and is renamed into place only when it is complete. Only output.c uses this.
#pragma once

#include "sim/base/error.h"

#include <stdio.h>

// A file or a folder that is being written. Start from {0}.
typedef struct {
    FILE *stream; // Set while a file is open.
    char *path;   // Its temporary path, or NULL while it has no name.
} sc_unfinished;

// Creates an empty file or folder beside `destination`. Sets errno on failure.
bool sc_unfinished_start(sc_unfinished *unfinished, const char *destination, bool is_folder);

// Closes the stream. Fails, and sets errno, if any write to it failed.
bool sc_unfinished_close(sc_unfinished *unfinished);

// Syncs a file to the disk, gives it a temporary name if it has none, and closes it. It does
// nothing to a folder. Sets errno on failure.
bool sc_unfinished_finish(sc_unfinished *unfinished, const char *destination);

// Where something unfinished is to be moved.
typedef struct {
    const char *path, *name; // The name is for messages.
    // Returns whether what is at the given path may be replaced, and sets the error if not.
    bool (*may_replace)(const void *context, const char *path, sc_error *error);
    const void *context;
} sc_destination;

// Renames a file or folder into place, after sc_unfinished_finish. On failure, whatever was at the
// destination is left as it was.
bool sc_unfinished_move(sc_unfinished *unfinished, sc_destination destination, sc_error *error);

// Closes and removes the file or folder, unless it has been moved into place.
void sc_unfinished_discard(sc_unfinished *unfinished);
