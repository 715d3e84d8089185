// Starting fires, and the portals that they light.
#pragma once

#include "sim/blocks/families.h"

// Fire or soul fire, as it would be there.
sc_state sc_fire_for(sc_view *view, sc_pos pos);

// The game rule is a distance from a player, or -1 for anywhere.
bool sc_fire_may_spread(const sc_level *level, sc_pos pos);

// As flint and steel does it: only where the fire would last, or would light a portal.
bool sc_strike_fire(sc_level *level, sc_pos pos);

// Lights TNT, a campfire or a candle.
bool sc_light_wick(sc_level *level, sc_pos pos);

// Fills an empty frame of obsidian around that block, or only says whether there is one.
bool sc_light_portal(sc_level *level, sc_pos pos, bool only_ask);

// Puts an eye in an End portal's frame, and opens the portal if that was the last.
bool sc_insert_eye(sc_level *level, sc_pos pos, sc_state frame);
