// The files of a save that describe the world as a whole. Each .dat file is gzipped NBT with one
// compound of interest in its root.
//
// - level.dat, under "Data", has the game's version, the game time, the spawn, the difficulty, the
//   game mode and the servers that have opened the world.
// - data/minecraft/world_gen_settings.dat, under "data", has the seed and each dimension's
//   generator.
// - data/minecraft/game_rules.dat, under "data", has the game rules.
// - simctl.json is not the game's. It holds the provenance of a save that simctl wrote.
//
// Before SC_SETTINGS_OUTSIDE_LEVEL_DAT, level.dat holds those settings and rules itself, as
// "WorldGenSettings" and "game_rules".
#pragma once

#include "corpus/anvil/save_files.h"
#include "sim/data/document.h"

// The name of the file that holds the provenance.
#define SC_PROVENANCE_FILE "simctl.json"

// Adds what these files say to `provenance`: the version, seed, difficulty, game time, game mode,
// servers, spawn and game rules, and then any other field of simctl.json. A file that is missing is
// no error.
bool sc_level_dat_read(const sc_save_files *files, cJSON *provenance, sc_error *error);

// Returns the generation settings as JSON, with "dimensions" in the form of a world preset's, and
// with the keys that they have in the newest version. Returns NULL if the save has none, or on
// failure.
cJSON *sc_world_settings_read(const sc_save_files *files, sc_error *error);

// Writes level.dat and the generation settings. The seed is taken from the provenance.
// `dimensions` is in the form of a world preset's, and may be NULL.
bool sc_level_dat_write(const char *folder, const sc_game *game, const cJSON *provenance,
                        const cJSON *dimensions, sc_error *error);

// Returns whether the folder has a level.dat that is well-formed NBT with a "Data" compound.
bool sc_has_level_dat(const char *folder);
