// What a structure type works with while it lays out a start, like the game's GenerationContext and
// StructurePiecesBuilder. No chunk exists yet, so heights and blocks come from the noise alone,
// without surface rules or carvers.
#pragma once

#include "worldgen/structures/piece.h"

// One start that is being laid out.
struct sc_layout {
    const void *config;        // what the type's `read` returned
    sc_structure_start *start; // the one being laid out
    sc_chunk_pos chunk;
    int64_t seed;
    sc_random random; // seeded for this chunk
    int32_t sea_level;
    sc_height_range terrain, dimension; // the heights that the noise fills, and the world's
    struct sc_structure_finder *structure_finder;
};

// Appends a piece to the start, with zeroed data. The pointer lasts as long as the start.
sc_structure_piece *sc_add_piece(sc_layout *layout, const sc_piece_kind *kind, sc_block_box box,
                                 sc_direction orientation, int32_t depth);

// Returns the box around all the pieces so far, of which there must be at least one.
sc_block_box sc_pieces_box(const sc_structure_start *start);

// Returns whether the biome at a block is one of the structure's.
bool sc_layout_is_valid_biome(sc_layout *layout, sc_pos pos);

// How many blocks above and below the world sc_layout_column_has_valid_biome looks.
enum { SC_COLUMN_MARGIN = 32 };

// Returns false only if the column has none of the structure's biomes at any height. That is far
// cheaper to find out than the height of the ground, so it goes first.
bool sc_layout_column_has_valid_biome(sc_layout *layout, int32_t x, int32_t z);

// Returns the noise biome of a cell of 4 by 4 by 4 blocks, without the zoom that blurs borders.
sc_biome_id sc_layout_biome(sc_layout *layout, sc_pos quart);

// Returns the y above the highest block that the heightmap counts, which the game calls the first
// free height. The first occupied height is one less.
int32_t sc_layout_height(sc_layout *layout, sc_heightmap_kind kind, int32_t x, int32_t z);

// Returns the rock, fluid or air that the noise gives. Asking for the blocks of one column from the
// top down is cheapest.
sc_state sc_layout_block(sc_layout *layout, sc_pos pos);

// Returns the lowest surface at the four corners of the rectangle from (x, z) to (x + dx, z + dz).
// A surface is the y of the highest block, water included.
int32_t sc_layout_lowest_corner(sc_layout *layout, int32_t x, int32_t z, int32_t dx, int32_t dz);

// Like sc_layout_is_valid_biome, for the heightmap's highest block in the middle of the start's
// chunk.
bool sc_layout_is_valid_biome_on_top(sc_layout *layout, sc_heightmap_kind kind);

// Returns where an End city or a mansion stands: at (7, 7) in the chunk, and as low as the lowest
// corner of a square of 5 blocks that is rotated with it.
sc_pos sc_layout_lowest_in_5_by_5(sc_layout *layout, int quarters);
