// What a tile's saved chunks show of their own ticking, and what the engine made of the generated
// ones. Every file of this folder works on this.
#pragma once

#include "goldens/saves/judging/order_evidence.h"
#include "goldens/saves/tile_blocks.h"
#include "replay/simulation/scratch_level.h"

// How far a chunk has come in the game.
typedef enum {
    SC_UNPROCESSED, // it is not full, or it still has its marks
    SC_PROCESSED,   // it was post-processed, but none of its scheduled ticks has run
    SC_TICKED,      // it was post-processed, and its scheduled ticks may have run
    SC_UNSEEN,      // the save or the tile lacks it
} sc_tick_stage;

// A chunk's pending tick, or one of its marks.
typedef struct {
    uint32_t at;         // its block index
    sc_action_kind kind; // a block tick, a fluid tick or a mark
    int32_t type;        // the sc_block or sc_fluid_type; -1 if the game has none of that name
    int32_t delay_ticks, priority;
    const char *name;   // of the type
    bool was_scheduled; // a run of the engine scheduled it too
} sc_pending;

// A list of those by rising index, kind and type, with no repeats.
typedef SC_LIST(sc_pending) sc_pending_list;

// One chunk of the tile.
typedef struct {
    sc_tick_stage stage;
    sc_pending_list pending; // as saved
    // What the first run changed here, by rising block index, and for each block in order of time.
    SC_LIST(sc_block_change) changes;
} sc_ticked_chunk;

// A tile, with those for each of its cells.
typedef struct {
    sc_tile *tile;
    const sc_order_evidence *evidence;
    sc_ticked_chunk *chunks;
    int32_t count;     // of the cells
    int64_t age_ticks; // no chunk can have ticked for longer
    bool is_untouched; // no chunk that the save has was post-processed
} sc_ticked_tile;

// Reads the signs in a tile whose differences have been listed.
sc_ticked_tile *sc_ticked_tile_create(sc_tile *tile, const sc_order_evidence *evidence);

// Frees what that made, which may be NULL. It does not touch the tile, which may be gone.
void sc_ticked_tile_free(sc_ticked_tile *ticked);

// Lists the pending ticks and marks of a chunk. The caller owns the list.
sc_pending_list sc_list_pending(const sc_chunk *chunk);

// Orders two entries of such a list.
int sc_pending_compare(const void *a, const void *b, void *context);

// Returns the cell that holds a position, or -1 outside the tile and outside the world's height.
int sc_cell_at_pos(const sc_tile *tile, sc_pos pos);

// Returns the stage of the chunk that holds a position.
sc_tick_stage sc_stage_at(const sc_ticked_tile *ticked, sc_pos pos);

// Returns the save's pending tick of that kind and type at a position, or NULL.
sc_pending *sc_find_pending(const sc_ticked_tile *ticked, sc_pos pos, sc_action_kind kind,
                            int32_t type);

// Returns the last change that the first run made at a position, or NULL if it made none.
const sc_block_change *sc_last_change_at(const sc_ticked_tile *ticked, sc_pos pos);

// Tells whether a saved state is what the engine gave when it turned `old` into `state`.
bool sc_is_same_outcome(sc_state old, sc_state state, sc_state saved);

// Tells whether the first run left another state at a position than the save has. It is false where
// the two cannot be compared, and where that run changed nothing.
bool sc_lags_behind(const sc_ticked_tile *ticked, sc_pos pos);

// Tells whether the save has a pending tick of that kind for its own block at a position.
bool sc_is_waiting(const sc_ticked_tile *ticked, sc_pos pos, sc_tick_kind kind);

// Tells whether the ticks and marks that features left at a position may depend on the order of
// decoration. That can be so even where every order gives the same blocks.
bool sc_ticks_depend_on_order(const sc_ticked_tile *ticked, sc_pos pos);

// Tells whether a block was marked before any feature was placed, and so is marked in every order.
bool sc_is_mark_of_terrain(const sc_tile *tile, sc_pos pos);

// Tells whether a block is next to one that the save does not show as it was at the same time.
bool sc_borders_on_unknown(const sc_ticked_tile *ticked, sc_pos pos);

// Tells whether a block within `reach` on every axis differs, and passes the test if there is one.
bool sc_has_difference_near(const sc_tile *tile, sc_pos pos, int32_t reach,
                            bool (*test)(const sc_block_difference *difference));

// Tells whether a difference is not one that a run of the generated chunks gave.
static inline bool sc_is_not_by_ticks(const sc_block_difference *difference) {
    return difference->answer != SC_BY_TICKS;
}

// Tells whether a state is nothing but water or lava, with or without bubbles.
static inline bool sc_is_liquid_block(sc_state state) {
    return sc_family_of(state) == SC_FAMILY_LIQUID || sc_state_is(state, SC_BLOCK_BUBBLE_COLUMN);
}

// Tells whether a state is one of those that lava and water make.
static inline bool sc_is_solidified_lava(sc_state state) {
    return sc_state_is(state, SC_BLOCK_COBBLESTONE) || sc_state_is(state, SC_BLOCK_OBSIDIAN) ||
           sc_state_is(state, SC_BLOCK_STONE);
}

// Returns the light level that the save has stored at a position, as it would be by day.
int sc_saved_brightness(const sc_tile *tile, sc_pos pos);

// A light level that is bright enough for crops and dark enough for mushrooms.
enum { SC_HARMLESS_LIGHT = 10 };

// Returns the options of a scratch level in the tile's world, without the callbacks.
sc_scratch_options sc_scratch_options_for(const sc_tile *tile, void *context);
