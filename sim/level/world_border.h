// The world border of a save. Outside it no block entity ticks, no piston moves a block and no mob
// spawns, and a portal leads to a place inside it. What it does to entities is named as
// unsupported.
//
// Unverified: no capture of the game has a border that is not at the world's edge.
#pragma once

#include "sim/level/level.h"

// A square of the level. Its low edges are inside it, and its high edges are outside.
typedef struct {
    double min_x, min_z, max_x, max_z;
} sc_square;

// The part of a level that holds its border.
typedef struct sc_world_border {
    sc_square now;
    bool is_moving;
    sc_square least; // what stays inside while it moves
} sc_world_border;

// How far from the origin a border can be.
enum { SC_FURTHEST_BORDER = 29999984 };

// Gives a level a border of that width. It moves if `final_size` is another.
void sc_set_world_border(sc_level *level, double centre_x, double centre_z, double size,
                         double final_size);

// Returns whether a point is in a square.
static inline bool sc_square_contains(sc_square square, double x, double z) {
    return x >= square.min_x && x < square.max_x && z >= square.min_z && z < square.max_z;
}

// Returns whether a block is inside the level's border, if it has one.
static inline bool sc_is_within_border(const sc_level *level, sc_pos pos) {
    return G_LIKELY(!level->border) || sc_square_contains(level->border->now, pos.x, pos.z);
}

// Returns the nearest position that is inside the border.
sc_vec sc_clamp_to_border(const sc_level *level, sc_vec pos);

// Names the border as unsupported where it would have stopped or hurt an entity in this tick, or
// could have moved across a chunk that ticks. The level must have a border.
void sc_watch_world_border(sc_level *level);
