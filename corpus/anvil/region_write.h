// Writing chunks into the region files of a save, whose format is described in region.h.
#pragma once

#include "corpus/anvil/files/save_files.h"
#include "corpus/corpus_files/spool.h"

// A save that is being written.
typedef struct {
    const char *path;           // of its folder
    const sc_game *game;        // its version
    const sc_save_files *input; // what it is a copy of, or NULL
} sc_save_folder;

// Writes the spool's records into the files KIND/r.X.Z.mca of each dimension, and makes those that
// are missing. A record is a chunk's NBT compressed with zlib, or is empty to remove the chunk. The
// other chunks of a file stay where they are, and are not read.
bool sc_regions_write(sc_save_folder save, const char *kind, sc_spool *records, sc_error *error);
