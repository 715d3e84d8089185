// Sleeping in a bed, passing the night, and finding a place to stand on getting up.
//
// Unverified: no capture of the game checks any of this. It rests on this project's tests.
#pragma once

#include "sim/blocks/families.h"

// Handles a click on a bed that works in this dimension, given the position of its head. It sets
// the player's spawn point, and at night lays the player down.
void sc_use_bed(sc_level *level, sc_entity *player, sc_pos head, sc_state state);

// Gets a player out of bed, if it is in one.
void sc_wake_up(sc_entity *player);

// Counts a tick of a player's sleep, and wakes it at dawn or if its bed has gone.
void sc_tick_sleep(sc_entity *player);

// Skips to the morning if enough of the level's players have slept for long enough.
void sc_pass_the_night(sc_level *level);

// Finds where a player could stand in that block, and returns whether there is such a place.
bool sc_find_standing_place(sc_level *level, sc_pos pos, bool avoids_harm, sc_vec *found);

// Does the same around a bed, starting on the side that a player with that yaw came from.
bool sc_find_beside_bed(sc_level *level, sc_pos head, sc_direction facing, float yaw,
                        sc_vec *found);

// Returns the yaw with which someone at `from` faces a block.
float sc_yaw_toward(sc_vec from, sc_pos pos);
