// How glow lichen and sculk veins take a face of a block, and spread from one face to another.
#pragma once

#include "worldgen/features/worldgen_level.h"

typedef struct {
    sc_block block;
    bool stays_in_place; // it takes only other faces of the same space
    bool marks;          // each block that it writes is marked
} sc_spreader;

// The state that adds that face to what is at `pos`. False if the face is taken or has no support.
bool sc_growth_state(const sc_worldgen_level *level, sc_block block, sc_pos pos, sc_direction face,
                     sc_state *state);

// From each face that `source` has, in each direction. A sculk vein also spreads from every face of
// any other block. Returns how many faces it added.
int32_t sc_spread_everywhere(sc_worldgen_level *level, sc_spreader spreader, sc_state source,
                             sc_pos pos);

// From that face, in the first of a shuffle of directions that has room.
bool sc_spread_once(sc_worldgen_level *level, sc_spreader spreader, sc_state source, sc_pos pos,
                    sc_direction face, sc_random *random);
