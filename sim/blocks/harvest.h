// The loot that a block gives without being broken, such as berries or honeycomb.
#pragma once

#include "sim/blocks/families.h"

// Appends what the table gives for the block at `pos`. `tool` and `user` may be NULL.
void sc_roll_harvest(sc_level *level, sc_pos pos, const char *table, const sc_stack *tool,
                     sc_entity *user, sc_stacks *loot);

// Drops that as a broken block's loot is dropped.
void sc_pop_harvest(sc_level *level, sc_pos pos, const char *table, const sc_stack *tool,
                    sc_entity *user);
