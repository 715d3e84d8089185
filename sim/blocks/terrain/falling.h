// Gravity blocks, which turn into falling block entities when nothing holds them up.
#pragma once

#include "sim/blocks/families.h"

// The most damage that a falling block does, unless its NBT says otherwise.
enum { SC_MAX_FALLING_DAMAGE = 40 };

// Returns whether a block would start to fall if this state were under it.
static inline bool sc_can_fall_into(const sc_view *view, sc_state state) {
    return sc_state_has(state, SC_IS_REPLACEABLE) || sc_tagged(view, SC_TAG_FIRE, state);
}

// Replaces the block with a falling block entity, which it returns. Any water stays behind.
sc_entity *sc_start_falling(sc_level *level, sc_pos pos, sc_state state);

// Returns the concrete that a concrete powder hardens into.
sc_state sc_hardened_concrete(sc_state powder);

// Returns whether water touches `pos` from above or from a side, and so would harden concrete
// powder. Water below does not count, nor does water behind a sturdy face.
bool sc_touches_water(sc_view *view, sc_pos pos);

// Returns an anvil that is one stage more damaged, or air if that breaks it.
static inline sc_state sc_worn_anvil(sc_state state) {
    if (sc_state_is(state, SC_BLOCK_ANVIL))
        return sc_state_as(state, SC_BLOCK_CHIPPED_ANVIL);
    return sc_state_is(state, SC_BLOCK_CHIPPED_ANVIL) ? sc_state_as(state, SC_BLOCK_DAMAGED_ANVIL)
                                                      : sc_default_state(SC_BLOCK_AIR);
}
