// The game's MultifaceSpreader: how glow lichen and sculk veins take a face of a block, and spread
// from one face to another.
#pragma once

#include "worldgen/features/worldgen_level.h"

// What spreads, and how.
typedef struct {
    sc_block block;      // glow lichen or sculk vein
    bool stays_in_place; // it spreads only to other faces of the same block position
    bool marks;          // each block that it writes is marked for post-processing
} sc_multiface_spreader;

// Gives the state that results from adding that face of `block` at `pos`. Returns false if the face
// is there already or has no support.
bool sc_multiface_state_with(const sc_worldgen_level *level, sc_block block, sc_pos pos,
                             sc_direction face, sc_state *state);

// The game's spreadAll: tries each direction from each face that `source` has, and returns how many
// faces it added. For a sculk vein, a `source` of any other block counts as having all six.
int32_t sc_spread_everywhere(sc_worldgen_level *level, sc_multiface_spreader spreader,
                             sc_state source, sc_pos pos);

// Spreads from one face, in the first direction of a random order that has room. Returns whether
// there was one.
bool sc_spread_once(sc_worldgen_level *level, sc_multiface_spreader spreader, sc_state source,
                    sc_pos pos, sc_direction face, sc_random *random);
