// Placing a block from an item, as the game's BlockItem does: where it goes, and in what state.
#pragma once

#include "sim/blocks/redstone/tnt.h"

// The game's BlockPlaceContext: where a click puts a block, and how the player is looking.
typedef struct {
    sc_level *level;
    const sc_click *click;
    sc_pos pos;               // Where the block goes.
    sc_state old;             // What is there at present.
    bool is_in_clicked_block; // True if `pos` is the clicked block, and not the one beside it.
    // The sides in the order in which they are tried for support: nearest to the line of sight
    // first, but with the side of the clicked block ahead of all if the block goes beside that.
    sc_direction looking[SC_DIRECTIONS];
    sc_direction nearest; // The direction that is nearest to the line of sight.
} sc_place_context;

// Returns the state that the block takes there, or air if it cannot be placed.
sc_state sc_state_for_placement(const sc_place_context *context, sc_block block);

// Places the held item's block, and leaves the item to the caller. Returns false if it cannot go
// there.
bool sc_place_held(sc_level *level, const sc_click *click);

// Sets the block, gives its block entity the stack's contents, and runs the `set_placed_by` hook.
// Returns false if an entity is in the way or nothing changed.
bool sc_place_item(sc_level *level, sc_pos pos, sc_state state, sc_stack stack);
