// Starting fires, and opening Nether and End portals.
#pragma once

#include "sim/blocks/families.h"

// Returns the state that a new fire would have at `pos`: soul fire or ordinary fire.
sc_state sc_fire_for(sc_view *view, sc_pos pos);

// Returns whether fire may act at `pos`. The game rule gives a distance from the nearest player, or
// -1 for anywhere.
bool sc_fire_may_spread(const sc_level *level, sc_pos pos);

// Returns whether flint and steel can start a fire there: only in air, and only where the fire can
// survive or would light a portal.
bool sc_can_place_fire(sc_level *level, sc_pos pos);

// Returns whether `pos` lies in an empty Nether portal frame, and fills that with portal blocks
// unless `is_dry_run` is set.
bool sc_light_portal(sc_level *level, sc_pos pos, bool is_dry_run);

// Puts an eye of ender in an End portal frame, and opens the portal if the ring is then complete.
// Returns false if the frame already has an eye.
bool sc_insert_ender_eye(sc_level *level, sc_pos pos, sc_state frame);
