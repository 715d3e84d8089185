// The files of a save, which is a folder or a zip, and where each layout keeps what.
//
// A file's name is its path from the folder that has level.dat, with "/" between its parts.
#pragma once

#include "sim/data/game/game.h"

#include <glib.h>

// The files of one save. Any thread may read them.
typedef struct sc_save_files sc_save_files;

// Opens a world's folder, its level.dat, or a zip that holds one world. Returns NULL on failure.
sc_save_files *sc_save_files_open(const char *path, sc_error *error);

// Closes the files, which may be NULL.
void sc_save_files_free(sc_save_files *files);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(sc_save_files, sc_save_files_free)

// Returns the name of every file, sorted. The list belongs to `files`.
const GPtrArray *sc_save_file_names(const sc_save_files *files);

// Returns a file's bytes, which the caller unrefs. Returns NULL if there is no such file, or on
// failure.
GBytes *sc_save_file_read(const sc_save_files *files, const char *name, sc_error *error);

// Returns the name that one of the save's files has once `game` has opened the world, to be freed
// with g_free. It is the same name unless that version moves the files of the save's layout.
char *sc_save_file_name_in(const sc_save_files *files, const char *name, const sc_game *game);

// Returns the folder of a dimension once `game` has opened the world, to be freed with g_free. It
// is empty or ends with "/". `files` is NULL for a new world.
char *sc_save_dimension_folder(const sc_save_files *files, const char *dimension,
                               const sc_game *game);
