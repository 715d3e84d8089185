// Applying the inputs about players: joining, leaving, and their controls.
#pragma once

#include "replay/simulation/input.h"

// How the id starts under which command storage has the record of a player who has left.
#define SC_ABSENT_PLAYERS "simctl:absent/"

// Adds a player. One that was here before, or that the save has, gets back all that it had. Unless
// the input gives a position, it returns to where it left, and a new player starts at the world
// spawn.
void sc_join_player(sc_simulation *simulation, sc_level *level, const sc_player_input *input,
                    sc_error *error);

// Removes a player, its ender pearls in flight and a vehicle that only it rides, and keeps them for
// when it joins again.
void sc_remove_player(sc_server *server, sc_command_data *command_data, const char *name,
                      sc_error *error);

// Returns the player with that name, or NULL with the error set.
sc_entity *sc_require_player(const sc_server *server, const char *name, sc_error *error);

// Sets a player's keys, rotation, settings, knockback and report. They act in its next move.
void sc_apply_player_controls(sc_entity *entity, const sc_player_input *input);
