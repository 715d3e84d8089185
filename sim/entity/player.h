// A player's own actions: its movement, and its aim at a block. sim/movement has the physics.
#pragma once

#include "sim/level/entities.h"

// Moves a player for a tick by the keys that it holds, and applies the effects of the blocks that
// it meets. As in the game, this comes between two ticks of the level.
void sc_step_player(sc_entity *entity);

// Fills in a click on the block that the player is looking at. Returns false if no block is within
// its reach.
bool sc_aim(sc_entity *player, sc_click *click);
