// Finding a save's player by name. The files go by UUID, and the game keeps no name in them.
#pragma once

#include "corpus/anvil/settings/world_data.h"

// Gives the four parts of the UUID of the player of that name, and returns whether the save has
// one. It asks usercache.json, then tries the UUID of offline mode, and then the names that a
// Bukkit server adds to the files.
bool sc_find_saved_player(const sc_save_files *files, sc_world_data *data, const char *name,
                          int32_t *uuid, sc_error *error);
