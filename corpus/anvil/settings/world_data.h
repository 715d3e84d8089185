// The NBT files of a save other than its regions: level.dat, the saved data (SavedData in the game)
// and the players. Whatever the save's version and layout, each is handed out in the newest form,
// and is written back in the form of the version that is simulated.
#pragma once

#include "corpus/anvil/settings/data_names.h"
#include "sim/data/nbt_edit.h"

// The files that have been read from one save, and the changes to them.
typedef struct sc_world_data sc_world_data;

// `files` must outlast the result, and is NULL for a new world. Returns NULL on failure.
sc_world_data *sc_world_data_open(const sc_save_files *files, const sc_game *game, sc_error *error);

// Frees the data, which may be NULL.
void sc_world_data_free(sc_world_data *data);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(sc_world_data, sc_world_data_free)

// Returns the arena in which to make the tags that are added to the compounds below.
sc_arena *sc_world_data_arena(sc_world_data *data);

// Returns the compound "Data" of level.dat, which the caller may change.
sc_nbt *sc_world_level(sc_world_data *data);

// Returns that compound as the save has it, with no upgrade. If the save has no level.dat, this is
// NULL and the one above is that of a new world.
const sc_nbt *sc_world_stored_level(const sc_world_data *data);

// Returns the compound "data" of the saved data with that id, such as "minecraft:game_rules", which
// the caller may change. `dimension` is NULL for what belongs to the whole world. The compound is
// empty if the save has no such data, and NULL on failure.
sc_nbt *sc_world_saved_data(sc_world_data *data, const char *dimension, const char *id,
                            sc_error *error);

// Does the same for the root of the file of the player whose UUID is spelt so.
sc_nbt *sc_world_player(sc_world_data *data, const char *uuid, sc_error *error);

// Returns the names of the files that the save has.
const sc_data_names *sc_world_data_names(const sc_world_data *data);

// Returns what the upgrades of the files that were read could not carry over, as sc_upgrade says
// it. The array belongs to `data`.
const GPtrArray *sc_world_data_unknown(const sc_world_data *data);

// Returns a new table from the name of each file that differs from the save's to its GBytes. NULL
// in place of the bytes says that the file is gone. Names are as sc_save_file_name_in gives them.
GHashTable *sc_world_data_changed_files(sc_world_data *data, sc_error *error);
