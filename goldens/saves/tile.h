// A tile: a part of a saved dimension that is small enough to hold in memory, together with its
// bare terrain, which is what the generator gives before any feature is placed.
//
// A tile is a rectangle of chunks, and a `cell` is the index of one of them. A turn at decoration
// writes to the 3 by 3 chunks around its own, so two turns can touch the same chunk if they lie
// within a 5 by 5. Throughout this folder, `near` is an index into the 3 by 3 around a cell, and
// `far` is an index into the 5 by 5. All three count with x outer and z inner.
#pragma once

#include "goldens/saves/save.h"

// One chunk of a tile.
typedef struct {
    sc_chunk *saved;    // NULL if the save lacks it, or it is too far out to matter
    sc_chunk *terrain;  // at carvers, or at the saved chunk's status if no turn touches it; or NULL
    bool is_wanted;     // this tile judges it; the other chunks are its margin
    bool is_decorated;  // it takes a turn
    bool is_comparable; // the save shows which of its neighbours have written to it
} sc_tile_chunk;

// Every chunk within 3 of a decorated one is in the tile, so its neighbours need no bounds check.
typedef struct {
    const sc_generator *generator;
    int32_t threads;
    sc_chunk_pos corner;   // the lowest x and z
    int32_t depth, count;  // the number of chunks along z, and in all
    sc_tile_chunk *chunks; // by cell
} sc_tile;

// Divides the chunks of a dimension that are to be checked, and have biomes, into groups that each
// make one tile. Each group is a GArray of sc_chunk_pos.
GPtrArray *sc_divide_into_tiles(const sc_saved_dimension *dimension);

// Reads one such group and its margin from the save, and generates their terrain. On failure it
// returns NULL and sets the capture's error.
sc_tile *sc_tile_load(const sc_saved_dimension *dimension, const GArray *wanted);

// Frees a tile, which may be NULL, and its chunks.
void sc_tile_free(sc_tile *tile);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(sc_tile, sc_tile_free)

// Returns the position of a cell's chunk.
static inline sc_chunk_pos sc_cell_pos(const sc_tile *tile, int cell) {
    return (sc_chunk_pos){tile->corner.x + cell / tile->depth, tile->corner.z + cell % tile->depth};
}

// Returns the cell of a chunk, which must be in the tile.
static inline int sc_cell_index(const sc_tile *tile, sc_chunk_pos pos) {
    return (pos.x - tile->corner.x) * tile->depth + pos.z - tile->corner.z;
}

// How many near and far indices there are, and which of them is the centre.
enum { SC_NEAR = 9, SC_NEAR_SELF = 4, SC_FAR = 25, SC_FAR_SELF = 12 };

// Returns one of the 3 by 3 cells around a cell.
static inline int sc_cell_near(const sc_tile *tile, int cell, int near) {
    return cell + (near / 3 - 1) * tile->depth + near % 3 - 1;
}

// Returns one of the 5 by 5 cells around a cell.
static inline int sc_cell_far(const sc_tile *tile, int cell, int far) {
    return cell + (far / 5 - 2) * tile->depth + far % 5 - 2;
}

// Returns the near index of a cell as seen from its neighbour at `near`.
static inline int sc_opposite_near(int near) {
    return SC_NEAR - 1 - near;
}

// Returns the far index of a cell as seen from its neighbour at `far`.
static inline int sc_opposite_far(int far) {
    return SC_FAR - 1 - far;
}

// Returns the far index of one near cell as seen from another.
static inline int sc_far_between(int from_near, int to_near) {
    return (to_near / 3 - from_near / 3 + 2) * 5 + to_near % 3 - from_near % 3 + 2;
}

// Returns the ring that a far index lies in: 0, 1 or 2.
static inline int sc_far_distance(int far) {
    int x = ABS(far / 5 - 2), z = ABS(far % 5 - 2);
    return MAX(x, z);
}

// Tells whether a saved chunk's blocks say anything about the order. Features write to a chunk only
// once it has been carved.
static inline bool sc_shows_order(const sc_tile_chunk *chunk) {
    return chunk->is_comparable && chunk->saved->status >= SC_STATUS_CARVERS;
}

// Tells whether a chunk both shows the order and is judged by this tile.
static inline bool sc_is_scored(const sc_tile_chunk *chunk) {
    return chunk->is_wanted && sc_shows_order(chunk);
}
