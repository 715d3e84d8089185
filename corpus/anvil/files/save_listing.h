// Finding the files of a save in a folder or a zip, and giving them the names of save_files.h.
#pragma once

#include "sim/base/arena.h"
#include "sim/base/error.h"

#include <glib.h>
#include <zip.h>

// Where one file is.
typedef struct {
    const char *path; // as the user would write it, which in a zip is the zip's path and the entry
    zip_uint64_t zip_index;
} sc_listed_file;

// What a save consists of.
typedef struct {
    zip_t *zip;          // NULL for a folder
    const char *root;    // the path of the folder that has level.dat
    GPtrArray *paths;    // see sc_save_paths
    GHashTable *files;   // from a name to an sc_listed_file
    GHashTable *folders; // a set of names that end with "/"
    sc_arena arena;
} sc_save_listing;

// Fills a listing that is all zero. It must be cleared even after a failure.
bool sc_save_list(sc_save_listing *listing, const char *path, sc_error *error);

// Frees what a listing holds.
void sc_save_listing_clear(sc_save_listing *listing);
