// A block view over 3 by 3 chunks in which nothing can happen: scheduled ticks are dropped, and no
// block is set. It lets the engine's shape and survival rules be asked about saved or generated
// blocks.
#pragma once

#include "goldens/saves/tile.h"

// The arrays are indexed by near index. A view points into itself, so it must not be copied.
typedef struct {
    sc_view view;
    sc_chunk_pos centre;
    const sc_chunk *chunks[SC_NEAR]; // NULL reads as air
    bool is_guessed[SC_NEAR];        // the save lacks it, so bare terrain or air stands in
    sc_random random;
} sc_readonly_view;

// Returns the near index of the chunk that holds a position, which must be within the view.
static inline int sc_near_of(const sc_readonly_view *readonly, sc_pos pos) {
    return ((pos.x >> 4) - readonly->centre.x + 1) * 3 + (pos.z >> 4) - readonly->centre.z + 1;
}

// Opens a view around a cell with no chunks in it, for the caller to fill.
void sc_readonly_view_open(sc_readonly_view *readonly, const sc_tile *tile, int cell);

// Opens a view of the saved chunks around a cell. Where the save lacks one, it shows the bare
// terrain.
void sc_readonly_view_of_save(sc_readonly_view *readonly, const sc_tile *tile, int cell);

// Returns a state that the block tables can be asked about. A block that the game does not have,
// such as a mod's, counts as a barrier.
static inline sc_state sc_known_state(sc_state state) {
    return state < SC_STATE_COUNT ? state : sc_default_state(SC_BLOCK_BARRIER);
}

// Returns what a state would become after a shape update from each of its six sides, in the game's
// order. The game calls this updateFromNeighbourShapes.
sc_state sc_readonly_view_update_shape(sc_readonly_view *readonly, sc_pos pos, sc_state state);
