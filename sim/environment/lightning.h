// When and where lightning strikes in a thunderstorm.
//
// Unverified: no capture of the game checks lightning. It rests on this project's tests.
#pragma once

#include "sim/level/level.h"

// Gives a chunk its chance of a strike in this tick. A strike may be a skeleton horse trap.
void sc_tick_thunder(sc_level *level, sc_chunk_pos chunk);

// Returns where a bolt that was meant for that column lands: on the nearest lightning rod, or else
// on a mob or a player under the open sky beside the column, or else on top of the column.
sc_pos sc_lightning_target(sc_level *level, sc_pos column);
