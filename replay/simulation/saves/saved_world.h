// A save's files other than its regions, read into a simulation and written back from it.
//
// Reading happens again whenever the simulation starts again, so a snapshot need hold only what a
// run can change. Writing sets a tag only if the file would read as something else, so that a file
// in which nothing changed stays as it is.
#pragma once

#include "corpus/anvil/settings/world_data.h"
#include "replay/simulation/simulation.h"
#include "sim/data/nbt_tables.h"

// Reads a block position. Returns false, and leaves `pos` alone, unless the tag is three numbers.
bool sc_read_saved_pos(const sc_nbt *tag, sc_pos *pos);

// Returns the files that a save of the world as it is now has changed or added, as
// sc_world_data_changed_files gives them.
GHashTable *sc_saved_world_files(sc_simulation *simulation, sc_error *error);

// Adds to a run's provenance what the save has that is only kept.
void sc_add_saved_data_caveats(sc_world_data *data, cJSON *provenance);

// The game rules, the difficulty, the default game mode, the game time, the clocks, the weather and
// the spawn. They are loaded before the server has a level.
void sc_load_settings(sc_server *server, sc_world_data *data, sc_error *error);
void sc_save_settings(const sc_server *server, sc_world_data *data, sc_error *error);

// The random sequences, and the last id of a map.
void sc_load_loot_state(sc_loot *loot, sc_world_data *data, sc_error *error);
void sc_save_loot_state(const sc_loot *loot, sc_world_data *data, sc_error *error);

// The scoreboard and command storage. They are loaded into data that is empty.
void sc_load_command_data(sc_command_data *commands, sc_world_data *data, sc_error *error);
void sc_save_command_data(const sc_command_data *commands, sc_world_data *data, sc_error *error);

// Gives a new level its world border, and the events that it has under way. simctl changes neither.
void sc_load_level_data(sc_level *level, sc_world_data *data, sc_error *error);

// The tickets that the game saves: those of forced chunks and of portals. Loading opens each
// dimension that has any, and loads their chunks. It does nothing unless the world is a save.
void sc_load_tickets(sc_simulation *simulation, sc_error *error);
void sc_save_tickets(const sc_level *level, sc_world_data *data, sc_error *error);
