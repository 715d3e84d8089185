// The names of a save's .dat files. Each goes by the name that it has in the newest layout.
#pragma once

#include "corpus/anvil/files/save_files.h"

// The .dat files of one save, as one version of the game sees them.
typedef struct {
    const sc_save_files *files; // NULL for a new world
    const sc_game *game;
    const sc_game *newest; // `game`, unless that keeps the older layout
    GHashTable *stored;    // from each name to the one that the save has for that file
} sc_data_names;

// Lists the files. The caller unrefs `stored`.
sc_data_names sc_find_data_names(const sc_save_files *files, const sc_game *game);

// These return the name of some saved data, and the name that a new file of it gets in the older
// layout. `dimension` is NULL for what belongs to the whole world. Free the result with g_free.
char *sc_saved_data_name(const sc_data_names *names, const char *dimension, const char *id);
char *sc_older_saved_data_name(const sc_data_names *names, const char *dimension, const char *id);

// Returns a new sorted array of the dimensions that have saved data with that id.
GPtrArray *sc_list_dimensions_with(const sc_data_names *names, const char *id);

// Returns a new sorted array of the namespaces that have command storage.
GPtrArray *sc_list_storage_namespaces(const sc_data_names *names);
