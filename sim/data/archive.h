// The files of one pack, from a folder, a zip, a jar or memory, listed the same way.
#pragma once

#include "sim/base/error.h"
#include "sim/base/hash.h"

#include <stdint.h>

// No file of a pack may be larger than this when it is unpacked.
enum { SC_MAX_PACK_FILE_BYTES = 256 << 20 };

// A file of a pack that is compiled in.
typedef struct {
    const char *path;
    const char *text;
} sc_embedded_file;

// One open pack.
typedef struct sc_archive sc_archive;

// Opens a pack, or returns NULL. A bundler server jar opens as the jar inside it, and a zip of a
// pack's folder opens as that folder.
sc_archive *sc_archive_open(const char *path, sc_error *error);

// Opens a pack that is in memory. `files` ends with a NULL path, and its texts are not copied.
sc_archive *sc_archive_embedded(const char *name, const sc_embedded_file *files);

// Opens a zip that is in memory, or returns NULL. `name` stands for its path.
sc_archive *sc_archive_open_zip(const char *name, GBytes *bytes, sc_error *error);

// Returns a pack with no files yet.
sc_archive *sc_archive_create(const char *name);

// Adds a copy of a file to such a pack. The paths must come in sorted order.
void sc_archive_add(sc_archive *archive, const char *path, const void *bytes, size_t size);

// Returns whether a data pack can use the file: it is under data/, at the top or in an overlay, or
// describes a pack or a jar. Hidden files, which file managers leave behind, do not count.
bool sc_is_pack_file(const char *path);

// Returns whether the pack is a zip with pack.mcmeta at its top, which the game takes as it is.
bool sc_archive_is_plain_zip(const sc_archive *archive);

// Closes a pack, which must not be NULL.
void sc_archive_free(sc_archive *archive);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(sc_archive, sc_archive_free)

// Returns the path or the name that the pack was opened with.
const char *sc_archive_name(const sc_archive *archive);

// Returns that path as it was when the pack was opened, made absolute, or NULL for a pack in
// memory.
const char *sc_archive_absolute_path(const sc_archive *archive);

// Counts the files. Only those that a data pack can use are listed, sorted by path.
size_t sc_archive_count(const sc_archive *archive);

// Returns a file's path within the pack.
const char *sc_archive_path(const sc_archive *archive, size_t index);

// Looks up the index of a path. Returns false if the pack has no such file.
bool sc_archive_find(const sc_archive *archive, const char *path, size_t *index);

// Returns a file's bytes, which the caller frees, or NULL after an error.
GString *sc_archive_read(const sc_archive *archive, size_t index, sc_error *error);

// Returns the SHA-256 of one line "path size crc32" for each file, so a folder and its zip have the
// same digest.
sc_hash sc_archive_digest(const sc_archive *archive);
