// A file or a folder that is being written beside the place that it is meant for, and the renames
// that put it there. Only output.c uses this.
#pragma once

#include "sim/base/error.h"

#include <stdio.h>

// Start from {0}.
typedef struct {
    FILE *stream; // of a file, while it is open
    char *path;   // NULL while it has no name
} sc_unfinished;

// These three set errno on failure.
bool sc_unfinished_start(sc_unfinished *draft, const char *destination, bool is_folder);
bool sc_unfinished_close(sc_unfinished *draft);

// Gets a file onto the disk, under a name of its own, and closes it.
bool sc_unfinished_finish(sc_unfinished *draft, const char *destination);

typedef struct {
    const char *path, *name; // the name is for messages
    // Whether what is at that path may be replaced. If not, it sets the error.
    bool (*may_replace)(const void *context, const char *path, sc_error *error);
    const void *context;
} sc_destination;

// On failure, what is at the destination is as it was.
bool sc_unfinished_move(sc_unfinished *draft, sc_destination destination, sc_error *error);

// Closes and removes whatever is left of it.
void sc_unfinished_discard(sc_unfinished *draft);
