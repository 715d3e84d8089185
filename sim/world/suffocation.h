// Which blocks an entity cannot breathe in (the game's isSuffocating).
#pragma once

#include "sim/world/view.h"

// Returns whether the state suffocates. Full cubes do, but for glass and those that water can fill,
// and so do a few blocks that are nearly full.
static inline bool sc_suffocates(const sc_view *view, sc_state state) {
    switch (sc_state_block[state]) {
    case SC_BLOCK_BARRIER:
    case SC_BLOCK_DIRT_PATH:
    case SC_BLOCK_FARMLAND:
    case SC_BLOCK_MUD:
    case SC_BLOCK_SOUL_SAND: return true;
    default:
        // A player who moves outside a level has no tags, so glass is told by what it lets through.
        return sc_state_has(state, SC_IS_FULL_CUBE) &&
               !sc_has_property(state, SC_PROPERTY_WATERLOGGED) &&
               (view->tags ? !sc_tagged(view, SC_TAG_IMPERMEABLE, state)
                           : sc_state_has(state, SC_IS_OPAQUE_CUBE | SC_IS_CONDUCTOR)) &&
               sc_blocks_motion(view, SC_TAG_CAUSES_SUFFOCATION, state);
    }
}
