// What a structure piece works with while it is placed in one chunk.
//
// The game's pieces change as they are placed. The first chunk of a shipwreck, for one, measures
// the ground and fixes the wreck's height for the other chunks, which simctl calls settling. A
// change to a piece's box or data is therefore kept for the chunks that come later.
//
// In patch order no chunk comes first, and each gets the piece as it was laid out. Whatever settles
// must then come out the same in each, which is what the two sc_settling functions are for.
#pragma once

#include "worldgen/structures/piece.h"

// One start that is being placed in one chunk.
struct sc_piece_context {
    sc_worldgen_level *level;
    sc_random *random; // shared by all the starts of this structure in the chunk
    sc_chunk_pos chunk;
    sc_block_box clip; // where the piece may write: the chunk, but for its lowest layer
    const sc_structure_start *start;
    const void *config; // what the type's `read` returned
    int64_t seed;
    int32_t sea_level;
    bool is_patch;     // the feature order is patch
    bool follows_save; // some of the piece's chunks may have been decorated in a save
    sc_random spare;   // storage for sc_settling_random
};

// Returns the random source to settle a piece with: the chunk's, or in patch order a fresh one that
// depends only on the start.
sc_random *sc_settling_random(sc_piece_context *context);

// Returns a heightmap's value to settle a piece with. In patch order that is the height as the
// carvers left it, which every chunk sees alike.
int32_t sc_settling_height(const sc_piece_context *context, sc_heightmap_kind kind, int32_t x,
                           int32_t z);

// Returns the position that a processor's rules measure distances from: the middle of the floor of
// the start's first piece.
static inline sc_pos sc_piece_context_reference(const sc_piece_context *context) {
    sc_block_box first = context->start->pieces.items[0]->box;
    return (sc_pos){sc_block_box_centre(first).x, first.low.y, sc_block_box_centre(first).z};
}
