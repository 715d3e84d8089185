// The neighbour updater: telling blocks that something beside them has changed.
//
// There are two kinds of update. A neighbour update (a "block update") runs a block's
// `neighbour_changed` hook, and is what redstone reacts to. A shape update asks a block what state
// it should now have, and is what connects fences, breaks unsupported blocks and fires observers.
//
// An update that is asked for while none is running is done, with all that follows from it, before
// the call returns. One that is asked for from inside an update is queued. In each function,
// `source` is the block that caused the update.
#pragma once

#include "sim/level/reads.h"

// How long a line of shape updates, each caused by the one before, may grow (the game's update
// limit).
enum { SC_MAX_SHAPE_DEPTH = 512 };

// Gives a new level its neighbour updater. The level's rules must be set.
void sc_neighbour_updater_create(sc_level *level);

// Updates the six neighbours, in the order west, east, down, up, north, south (the game's
// updateNeighborsAt).
void sc_update_neighbours(sc_level *level, sc_pos pos, sc_block source);

// Does the same, but leaves out the neighbour on one side.
void sc_update_neighbours_except(sc_level *level, sc_pos pos, sc_block source,
                                 sc_direction skipped);

// Updates the neighbours of each of the six neighbours, as a redstone torch does.
void sc_update_two_deep(sc_level *level, sc_pos pos, sc_block source);

// Updates only the block at `pos` (the game's neighborChanged).
void sc_update_block(sc_level *level, sc_pos pos, sc_block source);

// Updates the block at `pos` as if it were `state`, whatever it has become by the time that the
// update runs.
void sc_update_block_as(sc_level *level, sc_pos pos, sc_state state, sc_block source);

// Updates the comparators that are beside a block or one conductor away from it, in the order
// north, east, south, west (the game's updateNeighbourForOutputSignal).
void sc_update_comparators(sc_level *level, sc_pos pos, sc_block source);

// Sends shape updates about `state` at `pos` to the six neighbours, in the order west, east, north,
// south, down, up. `flags` are the update flags for the changes that follow.
void sc_update_shapes(sc_level *level, sc_pos pos, sc_state state, unsigned flags, int depth_left);

// Sends that shape update only to the neighbour on one side.
void sc_update_shape(sc_level *level, sc_pos pos, sc_state state, sc_direction side, unsigned flags,
                     int depth_left);

// Returns what `state` would become at `pos` after a shape update from each side (the game's
// updateFromNeighbourShapes). It does not place the result.
sc_state sc_update_from_neighbour_shapes(sc_level *level, sc_pos pos, sc_state state);
