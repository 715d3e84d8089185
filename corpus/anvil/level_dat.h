// The files of a save that describe the world as a whole.
#pragma once

#include "sim/data/document.h"

// Adds what the save says of its seed, version and game rules. A save may lack any of the files.
bool sc_level_dat_read(const char *folder, cJSON *provenance, sc_error *error);

// The generation settings, with "dimensions" as in a world preset. NULL if the save has none.
cJSON *sc_world_settings_read(const char *folder, sc_error *error);

// Writes level.dat, the generation settings, and the provenance as simctl.json. `dimensions` is
// as in a world preset.
bool sc_level_dat_write(const char *folder, const cJSON *provenance, const cJSON *dimensions,
                        sc_error *error);

// Whether the folder has a level.dat that the game could read.
bool sc_has_level_dat(const char *folder);
