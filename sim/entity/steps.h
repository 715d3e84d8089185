// The sounds and the game events of an entity's walking, swimming, flying and entering water.
#pragma once

#include "sim/level/entities.h"

// Counts a move toward its next step, and makes that step if it is due.
void sc_count_steps(sc_level *level, sc_entity *entity, sc_vec moved);

// Makes the splash of its entering water.
void sc_splash(sc_entity *entity);

// Plays the step sound of a block at its usual volume.
void sc_play_block_step(const sc_entity *entity, sc_state state);
