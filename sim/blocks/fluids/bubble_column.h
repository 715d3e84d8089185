// What the blocks that start a bubble column share.
#pragma once

#include "sim/data/game/tick_changes.h"
#include "sim/world/view.h"

// How long after water comes over magma or soul sand the column starts.
enum { SC_BUBBLE_START_TICKS = 20 };

// Returns whether the state is a water source or a column already.
static inline bool sc_can_become_bubble_column(sc_state state) {
    return sc_state_is(state, SC_BLOCK_BUBBLE_COLUMN) || state == sc_default_state(SC_BLOCK_WATER);
}

// Returns whether it is the water's tick that starts a column, and not that of the block below.
static inline bool sc_water_starts_bubbles(const sc_view *view) {
    return sc_game_has(view->tags->game, SC_WATER_STARTS_BUBBLES);
}
