// Changing blocks (the game's Level.setBlock), and the hooks and updates that follow from a change.
#pragma once

#include "sim/level/neighbour_updates.h"

// The update flags of a write. They are the game's own bits, less those that only concern clients.
typedef enum {
    SC_UPDATE_NEIGHBOURS = 1,      // send neighbour updates
    SC_UPDATE_KNOWN_SHAPE = 16,    // send no shape updates
    SC_UPDATE_SUPPRESS_DROPS = 32, // in sc_set_or_destroy, a block that breaks drops nothing
    SC_UPDATE_MOVE_BY_PISTON = 64, // a piston is moving the block
    SC_UPDATE_KEEP_CONTENTS = 256, // a container drops no items
    SC_UPDATE_SKIP_ON_PLACE = 512, // do not tell the new block
    SC_UPDATE_SKIP_ALL_SIDE_EFFECTS = SC_UPDATE_KNOWN_SHAPE | SC_UPDATE_SUPPRESS_DROPS |
                                      SC_UPDATE_KEEP_CONTENTS | SC_UPDATE_SKIP_ON_PLACE,
} sc_update_flag;

// Sets a block, with those update flags. Returns false if the state was there already, if the
// position is outside the world, or if the old block's removal put yet another block there.
bool sc_set_block(sc_level *level, sc_pos pos, sc_state state, unsigned flags);

// Replaces a block with the fluid that it held, or with air, and updates its neighbours.
bool sc_remove_block(sc_level *level, sc_pos pos);

// Does the same, and first drops the block's loot if `drops` is set. It sends the level event and
// the game event of a block that breaks. Returns false for air.
bool sc_destroy_block(sc_level *level, sc_pos pos, bool drops);

// Does the same for a block that an entity breaks. `breaker` may be NULL.
bool sc_destroy_block_by(sc_level *level, sc_pos pos, bool drops, sc_entity *breaker);

// Carries out the result of a shape update: air destroys the block, and any other state is set (the
// game's updateOrDestroy).
void sc_set_or_destroy(sc_level *level, sc_pos pos, sc_state state, unsigned flags, int depth_left);

// Sends indirect shape updates. Only redstone wire has any, for the wire a step above and below it.
static inline void sc_update_indirect_shapes(sc_level *level, sc_pos pos, sc_state state,
                                             unsigned flags, int depth_left) {
    if (sc_family_of(state) == SC_FAMILY_REDSTONE_WIRE)
        level->rules.update_indirect_shapes(level, pos, state, flags, depth_left);
}

// Returns the block that is nothing but that fluid, or air for no fluid.
sc_state sc_fluid_block(sc_fluid fluid);
