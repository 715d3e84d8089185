// Suspicious sand and gravel (the game's BrushableBlock). They belong to the family of falling
// blocks, which calls the two hooks here.
#pragma once

#include "sim/blocks/families.h"

// Returns whether a brush can dig something out of the block.
static inline bool sc_is_brushable(sc_state state) {
    return sc_has_property(state, SC_PROPERTY_DUSTED);
}

// Makes one stroke of a brush on that face of a block. Returns whether it was the last, which drops
// what the block held. The brusher may be NULL.
bool sc_brush_block(sc_level *level, sc_pos pos, sc_direction face, sc_entity *brusher,
                    sc_stack brush);

// Runs in the block's scheduled tick, and lets it fill up again if it has been left alone.
void sc_let_dust_settle(sc_level *level, sc_pos pos);

// The `block_entity_fields` hook.
void sc_brushable_fields(sc_level *level, const sc_codec *codec, sc_block_entity *entity);
