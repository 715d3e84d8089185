// Where each placed feature and structure writes, and what, as the simulated orders of a tile show.
// That tells which runs could have placed a block that the save has and no simulated order gave.
#pragma once

#include "goldens/saves/decoration/decoration_run.h"
#include "goldens/saves/tile_blocks.h"

// What one placed feature or structure has been seen to write.
typedef struct {
    int32_t most[SC_BLOCK_COUNT]; // how many of each block one run has written
    bool is_ore;
    bool keeps_to_rock; // it is an ore, and has written only where the terrain is base stone
    int32_t reach;      // how many blocks beyond the chunk whose turn it was
    int32_t low_y, high_y;
    int64_t writes;       // how many have been seen
    bool draws_gaussians; // some run of it has
} sc_footprint;

// The footprints of a tile. Start from {0}.
typedef struct {
    SC_LIST(sc_footprint *) all;
    GHashTable *by_name;
    sc_arena arena;
} sc_footprints;

// Adds the writes of every turn of a run.
void sc_footprints_add(sc_footprints *footprints, const sc_decoration_run *run);

// Frees what the footprints hold.
void sc_footprints_clear(sc_footprints *footprints);

// Returns the footprint of a feature that is in a run which has been added.
const sc_footprint *sc_footprint_of(const sc_footprints *footprints,
                                    const sc_logged_feature *feature);

// Returns the box that a feature's run in a chunk could write to. It is somewhat wider than what
// has been seen, since a few orders show only a sample.
sc_block_box sc_footprint_box(const sc_footprint *footprint, sc_chunk_pos chunk);

// Tells whether the feature writes that state's block. The state may be one that the game lacks.
static inline bool sc_footprint_has(const sc_footprint *footprint, sc_state state) {
    return state < SC_STATE_COUNT && footprint->most[sc_state_block[state]] > 0;
}

// Returns how many of that state's block one run of the feature could write, with room to spare.
int32_t sc_footprint_limit(const sc_footprint *footprint, sc_state state);

// Tells whether a state is one of the kinds of rock that the terrain is made of, and ores replace.
static inline bool sc_is_base_stone(const sc_tile *tile, sc_state state) {
    return sc_tile_tagged(tile, SC_TAG_BASE_STONE_OVERWORLD, sc_known_state(state));
}

// Tells whether some feature places that state's block. `only_ores` asks only of ores.
bool sc_is_of_a_feature(const sc_footprints *footprints, sc_state state, bool only_ores);
