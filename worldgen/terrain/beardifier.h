// The game's Beardifier: terrain adaptation, by which structures add to or take from the terrain's
// density around their pieces.
#pragma once

#include "sim/base/list.h"
#include "worldgen/density/batch.h"

// Terrain adapts no further than this from a piece, in blocks.
enum { SC_BEARD_REACH = 12 };

// A structure's "terrain_adaptation", and one more kind for junctions.
typedef enum {
    SC_ADAPT_NONE,
    SC_ADAPT_BURY,        // Fills the ground around a piece's floor.
    SC_ADAPT_BEARD_THIN,  // Fills below a piece's floor, and clears above it.
    SC_ADAPT_BEARD_BOX,   // The same, but clears the whole height of the piece.
    SC_ADAPT_ENCAPSULATE, // Fills all around a piece's box.
    SC_ADAPT_JUNCTION,    // A weaker thin beard at the point where two jigsaw pieces join.
} sc_terrain_adaptation;

// The pieces and junctions near one chunk, for one thread.
typedef struct sc_beardifier sc_beardifier;

// Makes a Beardifier with no pieces, in single or in double precision. It computes its tables, so
// keep it from chunk to chunk.
sc_beardifier *sc_beardifier_create(bool is_single);

// Frees a Beardifier and its pieces.
void sc_beardifier_free(sc_beardifier *beardifier);

// Forgets all pieces.
void sc_beardifier_clear(sc_beardifier *beardifier);

// Adds a piece or a junction whose floor is at `ground_y`. Their contributions are summed in the
// order in which they were added, which affects rounding.
void sc_beardifier_add(sc_beardifier *beardifier, sc_terrain_adaptation kind, sc_block_box box,
                       int32_t ground_y);

// Returns whether it has no piece and no junction.
bool sc_beardifier_is_empty(const sc_beardifier *beardifier);

// Narrows the pieces that later calls look at to those that reach a column of noise cells.
void sc_beardifier_select_column(sc_beardifier *beardifier, sc_block_box column);

// Narrows them further, to one cell of that column, and returns whether any is left. `bounds`
// receives limits on the density that they add there.
bool sc_beardifier_select_cell(sc_beardifier *beardifier, sc_block_box cell, sc_bounds *bounds);

// Writes the density that is added at each of SC_LANES blocks of the selected cell.
void sc_beardifier_values(const sc_beardifier *beardifier, const sc_points *blocks, double *values);
