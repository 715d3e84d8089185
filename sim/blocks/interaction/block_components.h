// What the components of a stack do to the block that is placed from it.
#pragma once

#include "sim/blocks/families.h"

// Applies them to the block at `pos` and to its block entity, and returns the block's new state.
// Only a game master may set the data of a block entity that can run commands.
sc_state sc_apply_block_components(sc_level *level, sc_pos pos, sc_stack stack,
                                   bool is_game_master);
