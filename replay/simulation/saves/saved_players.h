// The players of a save. One that joins is read from its file, and is written back to it.
//
// A player who is not in the world is a *record*: a compound whose list "self" holds the player,
// and whose list "pearls" holds its ender pearls. Each of those has its "Dimension".
#pragma once

#include "corpus/anvil/settings/world_data.h"
#include "replay/simulation/simulation.h"

// Gives the UUID of a player who joins for the first time in this run. Returns its record, made in
// the arena, or NULL if the save lacks that player.
sc_nbt *sc_find_player_record(sc_simulation *simulation, const sc_player_input *input,
                              sc_arena *arena, int32_t *uuid, sc_error *error);

// Returns a player's NBT with its dimension, and with its vehicle unless another player rides that.
sc_nbt *sc_save_player(sc_entity *player, sc_arena *arena);

// Writes the file of each player who has joined, whether or not it has left since.
void sc_save_players(const sc_simulation *simulation, sc_world_data *data, sc_error *error);
