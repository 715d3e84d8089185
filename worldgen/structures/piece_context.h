// What a piece has while it is placed in one chunk.
//
// The game's pieces change as they are placed: the first chunk settles a height for the others. A
// change to a piece's box or data is kept for the chunks that come later, so the same happens. In
// patch order every chunk gets the piece as it was laid out, so whatever settles must come out the
// same in each: that is what the two sc_settling functions are for.
#pragma once

#include "worldgen/structures/piece.h"

struct sc_piece_context {
    sc_worldgen_level *level;
    sc_random *random; // shared by all the starts of this structure in the chunk
    sc_chunk_pos chunk;
    sc_block_box clip; // the chunk, but for its lowest layer
    const sc_start *start;
    const void *config;
    int64_t seed;
    int32_t sea_level;
    bool is_patch;
    sc_random spare;
};

// The chunk's random source, or in patch order a fresh one that depends only on the start.
sc_random *sc_settling_random(sc_piece_context *context);

// A heightmap's value; in patch order, as the carvers left it.
int32_t sc_settling_height(const sc_piece_context *context, sc_heightmap_kind kind, int32_t x,
                           int32_t z);

// What a processor's rules measure distances from.
static inline sc_pos sc_piece_context_reference(const sc_piece_context *context) {
    sc_block_box first = context->start->pieces.items[0]->box;
    return (sc_pos){sc_block_box_centre(first).x, first.low.y, sc_block_box_centre(first).z};
}
