// Taking the honey from a beehive or a bee nest.
#pragma once

#include "sim/blocks/mobs/hive_bees.h"

// Drops the honeycomb that shears cut from a hive. `user` may be NULL.
void sc_drop_honeycomb(sc_level *level, sc_pos pos, sc_stack shears, sc_entity *user);

// Takes all of its honey, and lets its bees out calmly, as a dispenser does.
void sc_empty_hive(sc_level *level, sc_pos pos);
