// Reading a zip that holds a save. Only one thread at a time may use a zip.
#pragma once

#include "sim/base/error.h"

#include <glib.h>
#include <zip.h>

// Returns whether the file is a zip with a level.dat or a region file in it, or one that is too
// damaged to tell.
bool sc_is_zipped_save(const char *path);

// Opens a zip, which the caller discards. Returns NULL on failure, or if it unpacks to far more
// than a save of its size could.
zip_t *sc_save_zip_open(const char *path, sc_error *error);

// Returns the path of each entry in order, with "/" between its parts and after a folder. An entry
// that macOS added has an empty path. Returns NULL if an entry climbs out of the zip.
GPtrArray *sc_save_zip_entries(zip_t *zip, sc_error *error);

// Returns the folder of each world among the entries, sorted. A folder is empty or ends with "/".
// A world inside another, such as a backup, does not count.
GPtrArray *sc_worlds_among(const GPtrArray *entries);

// Unpacks an entry, or its first `most` bytes. Returns NULL on failure.
GBytes *sc_save_zip_read(zip_t *zip, zip_uint64_t index, size_t most, sc_error *error);
