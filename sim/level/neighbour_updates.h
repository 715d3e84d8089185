// The neighbour updater: telling blocks that something beside them has changed.
#pragma once

#include "sim/level/reads.h"

enum { SC_MAX_SHAPE_DEPTH = 512 };

// Once, before the level's first update.
void sc_neighbour_updater_create(sc_level *level);

// Tells the six neighbours that `source` changed here: west, east, down, up, north, south.
void sc_update_neighbours(sc_level *level, sc_pos pos, sc_block source);
void sc_update_neighbours_but(sc_level *level, sc_pos pos, sc_block source, sc_direction skipped);

// The neighbours of each of the six neighbours.
void sc_update_two_deep(sc_level *level, sc_pos pos, sc_block source);

// Only the block at `pos`.
void sc_update_block(sc_level *level, sc_pos pos, sc_block source);

// It will act as `state`, whatever it has become by its turn.
void sc_update_block_as(sc_level *level, sc_pos pos, sc_state state, sc_block source);

// The comparators beside a block, or one conductor away: north, east, south, west.
void sc_update_comparators(sc_level *level, sc_pos pos, sc_block source);

// Lets the six neighbours fit themselves to `state`: west, east, north, south, down, up.
void sc_update_shapes(sc_level *level, sc_pos pos, sc_state state, unsigned flags, int depth_left);

// Only the neighbour on that side.
void sc_update_shape(sc_level *level, sc_pos pos, sc_state state, sc_direction side, unsigned flags,
                     int depth_left);

// What `state` would become at `pos`, given all its neighbours.
sc_state sc_fit_to_neighbours(sc_level *level, sc_pos pos, sc_state state);
