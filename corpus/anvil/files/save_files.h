// The files of a save, which is a folder or a zip, and where each layout keeps what.
//
// A file's name is its path from the folder that has level.dat, with "/" between its parts. No part
// is empty, "." or "..". Some files are named as if they were somewhere else:
//
// - A Bukkit server keeps each dimension but the overworld in a world of its own beside the first,
//   such as world_nether/DIM-1. That folder is named DIM-1, where the game looks for it, and the
//   rest of world_nether is in DIM-1/bukkit.
// - Region files and a dimension's folder that are given without their world are in that
//   dimension's folder of the older layout.
#pragma once

#include "sim/data/game/game.h"

#include <glib.h>

// The folder, within a dimension's, that has the other files of Bukkit's world for that dimension.
#define SC_BUKKIT_FOLDER "bukkit/"

// The files of one save. Any thread may read them.
typedef struct sc_save_files sc_save_files;

// Returns whether `path` is a world's folder, its level.dat, a zip with a world in it, a
// dimension's folder, a folder of region files, or one region file.
bool sc_is_save(const char *path);

// Opens one of those. A zip must hold only one world. Returns NULL on failure.
sc_save_files *sc_save_files_open(const char *path, sc_error *error);

// Closes the files, which may be NULL.
void sc_save_files_free(sc_save_files *files);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(sc_save_files, sc_save_files_free)

// Returns the paths of the folders, or of the file, that the save is read from.
const GPtrArray *sc_save_paths(const sc_save_files *files);

// Returns the name of every file, sorted. The list belongs to `files`.
const GPtrArray *sc_save_file_names(const sc_save_files *files);

// Returns the names of the folders that hold nothing, each ending with "/". The caller unrefs the
// list, whose names belong to `files`.
GPtrArray *sc_save_empty_folders(const sc_save_files *files);

// Returns whether there is a file of that name.
bool sc_save_has_file(const sc_save_files *files, const char *name);

// Returns whether there is such a folder, even an empty one. The name ends with "/".
bool sc_save_has_folder(const sc_save_files *files, const char *name);

// Returns where a file is, or would be, for a message. Free it with g_free.
char *sc_save_file_path(const sc_save_files *files, const char *name);

// Returns a file's bytes, which the caller unrefs. Returns NULL if there is no such file, or on
// failure.
GBytes *sc_save_file_read(const sc_save_files *files, const char *name, sc_error *error);

// Does the same for a file that will be read again soon. The most recent of those are kept.
GBytes *sc_save_file_read_often(const sc_save_files *files, const char *name, sc_error *error);

// Does the same for the first `size` bytes, or for all of a shorter file.
GBytes *sc_save_file_read_start(const sc_save_files *files, const char *name, size_t size,
                                sc_error *error);

// Returns the name that one of the save's files has once `game` has opened the world, to be freed
// with g_free. It is the same name unless that version moves the files of the save's layout.
char *sc_save_file_name_in(const sc_save_files *files, const char *name, const sc_game *game);

// Returns the folder of a dimension once `game` has opened the world, to be freed with g_free. It
// is empty or ends with "/". `files` is NULL for a new world.
char *sc_save_dimension_folder(const sc_save_files *files, const char *dimension,
                               const sc_game *game);

// Returns the dimension whose folder that is in any layout, to be freed with g_free, or NULL. The
// name is empty or ends with "/". The result may not be a valid identifier.
char *sc_dimension_of_folder(const char *name);
