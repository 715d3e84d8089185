// Placing a block from an item: where it goes, and which way it faces.
#pragma once

#include "sim/blocks/redstone/tnt.h"

// Where a click puts a block, and the order in which it tries its sides for support.
typedef struct {
    sc_level *level;
    const sc_click *click;
    sc_pos pos;
    sc_state old;
    bool is_in_clicked_block;
    sc_direction looking[SC_DIRECTIONS]; // nearest to the line of sight first
    sc_direction nearest;                // the first of those, before the clicked face is put ahead
} sc_placing;

// The state that the block takes there. Air if it cannot be placed.
sc_state sc_state_for_placing(const sc_placing *placing, sc_block block);

// Places the held item's block by the game's rules. False if it cannot go there.
bool sc_place_held(sc_level *level, const sc_click *click);

// Sets the block and gives it the item's contents. False if an entity is in the way.
bool sc_place_item(sc_level *level, sc_pos pos, sc_state state, sc_stack stack);
