// The game's MultifaceSpreader: how glow lichen and sculk veins take a face of a block, and spread
// from one face to another.
#pragma once

#include "sim/level/level.h"

// What spreads, and how.
typedef struct {
    sc_view *view;
    // Writes a block that has spread, and returns whether that changed anything.
    bool (*set)(sc_view *view, sc_pos pos, sc_state state);
    sc_block block;      // glow lichen or sculk vein
    bool stays_in_place; // it spreads only to other faces of the same block position
} sc_multiface_spreader;

// Returns a spreader of that block that works on a live level.
sc_multiface_spreader sc_level_spreader(sc_level *level, sc_block block);

// Gives the state that results from adding that face of `block` at `pos`. Returns false if the face
// is there already or has no support.
bool sc_multiface_state_with(sc_view *view, sc_block block, sc_pos pos, sc_direction face,
                             sc_state *state);

// The game's spreadAll: tries each direction from each face that `source` has, and returns how many
// faces it added. For a sculk vein, a `source` of any other block counts as having all six.
int32_t sc_spread_everywhere(sc_multiface_spreader spreader, sc_state source, sc_pos pos);

// Spreads from one face, in the first direction of a random order that has room. Returns whether
// there was one.
bool sc_spread_once(sc_multiface_spreader spreader, sc_state source, sc_pos pos, sc_direction face,
                    sc_random *random);
