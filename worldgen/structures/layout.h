// What a type has while it lays out a start. No chunk exists yet: heights come from the noise
// alone.
#pragma once

#include "worldgen/structures/piece.h"

struct sc_layout {
    const void *config;
    sc_start *start;
    sc_chunk_pos chunk;
    int64_t seed;
    sc_random random; // seeded for this chunk
    int32_t sea_level;
    sc_height_range terrain, dimension; // the heights that the noise fills, and the world's
    struct sc_structure_finder *structure_finder;
};

// Appends a piece, with zeroed data. The pointer lasts as long as the start.
sc_piece *sc_add_piece(sc_layout *layout, const sc_piece_kind *kind, sc_block_box box,
                       sc_direction orientation, int32_t depth);

// Around the pieces so far, of which there must be one.
sc_block_box sc_pieces_box(const sc_start *start);

// Whether the biome there is one of the structure's.
bool sc_layout_accepts(sc_layout *layout, sc_pos pos);

// False only if no height of the column, up to SC_COLUMN_MARGIN beyond the world, would be
// accepted.
enum { SC_COLUMN_MARGIN = 32 };
bool sc_layout_may_accept(sc_layout *layout, int32_t x, int32_t z);

// Not zoomed.
sc_biome_id sc_layout_biome(sc_layout *layout, sc_pos quart);

// The y above the highest block that the heightmap counts. The highest block's is one less.
int32_t sc_layout_height(sc_layout *layout, sc_heightmap_kind kind, int32_t x, int32_t z);

// The noise's rock, fluid or air. Blocks of one column, top down, are cheapest.
sc_state sc_layout_block(sc_layout *layout, sc_pos pos);

// The least y of the highest block, water included, at (x, z), (x + dx, z + dz) and the two other
// corners.
int32_t sc_layout_lowest_corner(sc_layout *layout, int32_t x, int32_t z, int32_t dx, int32_t dz);

// sc_layout_accepts, for the highest block at the middle of the chunk.
bool sc_layout_accepts_middle(sc_layout *layout, sc_heightmap_kind kind);

// Where an End city or a mansion stands: at (7, 7) in the chunk, and as low as the lowest corner
// of a square of 5 that is turned with it.
sc_pos sc_layout_footing(sc_layout *layout, int quarters);
