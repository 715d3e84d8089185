// Following the mobs whose AI is not simulated, to know where each could have gone and whom it
// could have fought.
#pragma once

#include "sim/level/unsupported.h"

// Brings a living entity's record up to date. Call it after each of its ticks.
void sc_follow_mob(sc_level *level, const sc_entity *mob);

// Marks the mobs that could have started a fight, and their victims. Call it in each tick.
void sc_look_for_fights(sc_level *level);
