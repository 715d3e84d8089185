// The blocks of one level that are within reach, which sim/reach/reach.c asks about.
#pragma once

#include "sim/reach/reach.h"

// A box in which any block or entity may differ.
typedef struct {
    sc_box box;
    sc_doubt doubt;
} sc_reached_zone;

// A redstone component or a container that may have acted otherwise.
typedef struct {
    sc_pos pos;
    sc_doubt doubt;
} sc_reached_component;

// Both of those, for one level.
typedef struct {
    sc_level *level;
    SC_LIST(sc_reached_zone) zones;
    SC_LIST(sc_reached_component) components;
    sc_doubt everywhere; // set once a command block is within reach
} sc_level_reach;

// Fills in the reach of `reach->level`. The arena owns its lists.
void sc_find_level_reach(sc_level_reach *reach, bool follows_redstone, sc_arena *arena);

// Returns the doubt about a block that a mob could itself have changed.
sc_doubt sc_doubt_from_mobs(sc_level *level, sc_pos pos);
