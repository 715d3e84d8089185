// Changing blocks, and what follows from it.
#pragma once

#include "sim/level/neighbour_updates.h"

// The game's own bits, less those that only concern clients.
typedef enum {
    SC_TELL_NEIGHBOURS = 1,
    SC_KEEP_SHAPES = 16, // no shape updates
    SC_NO_DROPS = 32,
    SC_BY_PISTON = 64,
    SC_KEEP_CONTENTS = 256, // a block entity ends without spilling
    SC_SKIP_PLACED_HOOK = 512,
    SC_SILENTLY = SC_KEEP_SHAPES | SC_NO_DROPS | SC_KEEP_CONTENTS | SC_SKIP_PLACED_HOOK,
} sc_write_flag;

// False if nothing changed.
bool sc_set_block(sc_level *level, sc_pos pos, sc_state state, unsigned flags);

// Each leaves any fluid that the block held. Destroying it drops its loot, and is false for air.
bool sc_remove_block(sc_level *level, sc_pos pos);
bool sc_destroy_block(sc_level *level, sc_pos pos, bool drops);

// Carries out what a shape update decided.
void sc_set_or_destroy(sc_level *level, sc_pos pos, sc_state state, unsigned flags, int depth_left);

// Dust also reshapes the dust a step above and below it.
static inline void sc_update_diagonals(sc_level *level, sc_pos pos, sc_state state, unsigned flags,
                                       int depth_left) {
    if (sc_family_of(state) == SC_FAMILY_REDSTONE_WIRE)
        level->rules.update_indirect_shapes(level, pos, state, flags, depth_left);
}

// The block of a fluid alone, or air.
sc_state sc_fluid_block(sc_fluid fluid);
