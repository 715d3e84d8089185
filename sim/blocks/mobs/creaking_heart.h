// A creaking heart, as its creaking and the placing of blocks see it.
#pragma once

#include "sim/level/level.h"

// Returns the heart's state once it has looked for its logs. An uprooted one that has them takes
// root.
sc_state sc_rooted_heart(sc_level *level, sc_pos pos, sc_state state);

// Returns whether there is a heart at that position, and the creaking is its own.
bool sc_is_heart_of(sc_level *level, sc_pos pos, const sc_entity *creaking);

// Tells the heart there that a player has hit its creaking. It grows resin, and calls out.
void sc_creaking_was_hit(sc_level *level, sc_pos pos);

// Makes a creaking crumble away at once.
void sc_tear_down_creaking(sc_level *level, sc_entity *creaking);

// Adds a face of resin to the logs near a heart, and gives where. Returns false if there is no
// room.
bool sc_spread_resin(sc_level *level, sc_pos heart, sc_pos *placed);
