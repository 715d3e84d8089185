// The biome zoom, which the game's BiomeManager does: it says which biome cell gives a block its
// biome. Each cell has a point, moved by a jitter that depends on the seed, and a block takes the
// nearest of the eight points around it. That is why biome borders do not follow the grid of
// quarts.
#pragma once

#include "sim/base/position.h"

// Returns the game's obfuscated seed: the first eight bytes of the SHA-256 of the world's seed.
int64_t sc_zoom_seed(int64_t world_seed);

// Returns the cell, in quarts, whose biome a block has.
sc_pos sc_zoomed_quart(int64_t zoom_seed, sc_pos block);

// How far a cell's point is moved along each axis, from 0 to 1,023.
typedef struct {
    uint16_t x, y, z;
} sc_jitter;

// The rest does the same in steps, for callers that keep cells or jitters. The eight candidate
// cells are numbered 4x + 2y + z, and this returns the number of the one that a block takes.
int sc_zoom_choice(int64_t zoom_seed, sc_pos block);

// Returns a cell's jitter.
sc_jitter sc_jitter_of(int64_t zoom_seed, sc_pos quart);

// Like sc_zoom_choice, given the candidates' jitters. The lowest number wins a tie.
int sc_nearest_candidate(const sc_jitter jitters[8], sc_pos block);

// Returns the cell of a numbered candidate. `corner` is from sc_zoom_corner.
static inline sc_pos sc_zoom_candidate(sc_pos corner, int number) {
    return (sc_pos){corner.x + (number >> 2), corner.y + (number >> 1 & 1),
                    corner.z + (number & 1)};
}

// Returns the lowest of the 2 by 2 by 2 cells that a block chooses among.
static inline sc_pos sc_zoom_corner(sc_pos block) {
    return (sc_pos){(block.x - 2) >> 2, (block.y - 2) >> 2, (block.z - 2) >> 2};
}
