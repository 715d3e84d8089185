// Blocks that turn into entities when nothing holds them up.
#pragma once

#include "sim/blocks/families.h"

static inline bool sc_can_fall_into(const sc_view *view, sc_state state) {
    return sc_state_has(state, SC_IS_REPLACEABLE) || sc_tagged(view, SC_TAG_FIRE, state);
}

sc_entity *sc_start_falling(sc_level *level, sc_pos pos, sc_state state);

// The concrete that a powder sets to.
sc_state sc_set_concrete(sc_state powder);
bool sc_is_wet_beside(sc_view *view, sc_pos pos);

// How far scaffolding there would be from a tower that stands on something, and its look.
sc_state sc_fit_scaffolding(sc_view *view, sc_pos pos, sc_state state);
