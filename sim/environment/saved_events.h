// What a save has under way that simctl does not run. Each is named once it would have acted.
#pragma once

#include "sim/level/level.h"

// The part of a level that lists them.
typedef struct sc_saved_events {
    const char *function;  // the scheduled function that is due first, or NULL
    int64_t function_time; // the game time at which it is
    sc_positions raids;    // the centres of the raids that are not over
    bool has_dragon;       // the ender dragon is alive, or is being summoned
} sc_saved_events;

// Names those that would have acted in this tick. The level must have that part.
void sc_watch_saved_events(sc_level *level);
