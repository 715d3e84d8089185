// Between a save's settings and a provenance: what a save says about itself, and the files of a new
// world. simctl.json is not the game's. It holds the provenance of a save that simctl wrote.
#pragma once

#include "corpus/anvil/settings/world_data.h"
#include "sim/data/document.h"

// The name of the file that holds the provenance.
#define SC_PROVENANCE_FILE "simctl.json"

// Adds what these files say to `provenance`: the version, seed, difficulty, game time, game mode,
// servers, spawn and game rules, and then any other field of simctl.json. A file that is missing is
// no error.
bool sc_level_dat_read(const sc_save_files *files, cJSON *provenance, sc_error *error);

// The generation settings of a world that has none yet.
typedef struct {
    bool has_seed, omits_structures, has_bonus_chest;
    int64_t seed;
    const cJSON *dimensions; // in the form of a world preset's, or NULL
} sc_new_world;

// Gives a world that has no level.dat the generation settings and the game rules, unless it has
// those.
void sc_complete_new_world(sc_world_data *data, sc_new_world world, sc_error *error);

// Returns the files of a world in which nothing has run, as sc_world_data_changed_files gives them.
// Its seed and its spawn are those of the provenance.
GHashTable *sc_new_world_files(const sc_game *game, const cJSON *provenance,
                               const cJSON *dimensions, sc_error *error);

// Returns whether the folder has a level.dat that is well-formed NBT with a "Data" compound.
bool sc_has_level_dat(const char *folder);
