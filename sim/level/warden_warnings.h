// The warnings that sculk shriekers give a player before a warden comes (WardenSpawnTracker).
#pragma once

#include "sim/level/entities.h"

// The warning level at which a shrieker summons a warden.
enum { SC_MAX_WARNING_LEVEL = 4 };

// A player's warnings.
typedef struct {
    int32_t level;
    int32_t cooldown_ticks; // until it can be warned again
    int32_t quiet_ticks;    // since its level last changed
} sc_warden_warnings;

// Runs a player's timers for a tick. The level falls by one for each ten minutes without a warning.
void sc_tick_warden_warnings(sc_warden_warnings *warnings);

// Reads or writes the field `warden_spawn_tracker`.
void sc_warden_warning_fields(const sc_codec *codec, sc_warden_warnings *warnings);

// Warns `player` and the players near a shrieker, who all get one level more than the highest that
// any of them had. Returns that level, or 0 if a warden is near or one of them was warned too
// recently.
int32_t sc_warn_of_warden(sc_level *level, sc_pos pos, sc_entity *player);
