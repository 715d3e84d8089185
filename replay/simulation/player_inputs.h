// Players joining, leaving, and being steered.
#pragma once

#include "replay/simulation/input.h"

// A player comes back where it left, with its hotbar and pearls; a new one starts at the spawn.
void sc_join(sc_level *level, sc_command_data *command_data, const sc_player_input *input,
             sc_error *error);
void sc_leave(sc_server *server, sc_command_data *command_data, const char *name, sc_error *error);

// NULL, with the error set, if there is none.
sc_entity *sc_require_player(const sc_server *server, const char *name, sc_error *error);

// Sets its keys, look, state and report. They act in its next step.
void sc_steer(sc_entity *entity, const sc_player_input *input);
