// A view of 3 by 3 chunks in which nothing happens, for asking the shape rules.
#pragma once

#include "goldens/saves/tract.h"

typedef struct {
    sc_view view;
    sc_chunk_pos centre;
    const sc_chunk *chunks[SC_NEAR]; // NULL reads as air
    bool is_guessed[SC_NEAR];        // it stands in for a saved chunk
    sc_random random;
} sc_readonly_view;

// Of a position within the view.
static inline int sc_near_of(const sc_readonly_view *still, sc_pos pos) {
    return ((pos.x >> 4) - still->centre.x + 1) * 3 + (pos.z >> 4) - still->centre.z + 1;
}

void sc_readonly_view_open(sc_readonly_view *still, const sc_tract *tract, int cell);

// The same, on the saved chunks; or on their terrain, where the save lacks them.
void sc_readonly_view_of_save(sc_readonly_view *still, const sc_tract *tract, int cell);

// A block that the game does not have counts as a barrier.
static inline sc_state sc_known_state(sc_state state) {
    return state < SC_STATE_COUNT ? state : sc_default_state(SC_BLOCK_BARRIER);
}

// The state after a shape update from each side, in the game's order.
sc_state sc_still_fit(sc_readonly_view *still, sc_pos pos, sc_state state);
