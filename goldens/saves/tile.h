// A tile: a part of a saved dimension that is small enough to hold in memory, together with its
// bare terrain, which is what the generator gives before any feature is placed.
//
// A tile is a rectangle of chunks, and a `cell` is the index of one of them. A turn at decoration
// writes to the 3 by 3 chunks around its own, so two turns can touch the same chunk if they lie
// within a 5 by 5. Throughout this folder, `near` is an index into the 3 by 3 around a cell, and
// `far` is an index into the 5 by 5. All three count with x outer and z inner.
#pragma once

#include "goldens/saves/save.h"

// What accounts for a block that differs. Those from SC_BY_TICKS to SC_BY_PLAYERS explain it.
typedef enum {
    SC_UNANSWERED, // nothing does so far; once every judge has run, the block is wrong
    SC_BY_TICKS,   // the engine gives the saved state, when it runs the generated chunks
    SC_BY_ORDER,   // another order of decoration gives it
    SC_BY_CHANCE,  // random ticks, weather or mobs can have made it in the time that they had
    SC_BY_PLAYERS, // players can have made it in the time that they spent there
    SC_UNDECIDED,  // it depends on an order that was not found, or on chunks that the save lacks
    SC_ANSWERS
} sc_answer;

// A block in which a generated chunk differs from the saved one. See differences.h.
typedef struct {
    uint32_t at;               // its block index: see block_index.h
    sc_state generated, saved; // the saved state may be one that the game does not have
    sc_answer answer;
    const char *cause; // a few words that say more than the answer does, or NULL
} sc_block_difference;

// Visits the differences of a tile's chunk that have no answer yet, lowest first.
#define SC_EACH_UNANSWERED(difference, chunk)                                                      \
    for (sc_block_difference *difference = (chunk)->differences.items;                             \
         difference && difference < (chunk)->differences.items + (chunk)->differences.count;       \
         difference++)                                                                             \
        if (difference->answer == SC_UNANSWERED)

// One chunk of a tile.
typedef struct {
    sc_chunk *saved;    // NULL if the save lacks it, or it is too far out to matter
    sc_chunk *terrain;  // at carvers, or at the saved chunk's status if no turn touches it; or NULL
    bool is_wanted;     // this tile judges it; the other chunks are its margin
    bool is_decorated;  // it takes a turn
    bool is_comparable; // the save shows which of its neighbours have written to it

    // The rest is filled in once the order of decoration has been fitted.

    // The chunk after every turn, with its pending ticks, marks, block entities and entities. It is
    // not lit, and has neither been post-processed nor ticked. It is NULL where `terrain` is.
    sc_chunk *generated;
    SC_LIST(sc_block_difference) differences; // by rising index; none unless it is comparable
    // A run of its own turn is undecided. So the ticks, block entities and entities that the turn
    // made need not be the save's.
    bool has_doubtful_turn;
} sc_tile_chunk;

// Every chunk within 3 of a decorated one is in the tile, so its neighbours need no bounds check.
typedef struct {
    const sc_saved_dimension *dimension;
    const sc_generator *generator;
    int32_t threads;
    sc_chunk_pos corner;    // the lowest x and z
    int32_t depth, count;   // the number of chunks along z, and in all
    bool may_have_unloaded; // time has passed in the world, without which no chunk is unloaded
    sc_tile_chunk *chunks;  // by cell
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

// Returns the chunk at a position, or NULL if that is outside the tile.
static inline sc_tile_chunk *sc_tile_chunk_at(const sc_tile *tile, sc_chunk_pos pos) {
    sc_area all = {tile->corner, sc_cell_pos(tile, tile->count - 1)};
    return sc_area_contains(all, pos) ? &tile->chunks[sc_cell_index(tile, pos)] : NULL;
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
