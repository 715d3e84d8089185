// The inputs that a player makes with its hands, and those of the hand that belongs to no player.
// Only sc_apply_input calls these.
#pragma once

#include "replay/simulation/input.h"

// Applies a `player` line. The source finds the entity that the line targets.
void sc_act_as_player(sc_command_source source, const sc_input *input, sc_error *error);

// Applies a `use`, `break`, `click`, `menu_button`, `close` or `hotbar` line.
void sc_act_by_hand(sc_level *level, const sc_input *input, sc_error *error);
