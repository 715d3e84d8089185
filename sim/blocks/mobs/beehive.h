// Taking the honey from a beehive or a bee nest.
#pragma once

#include "sim/blocks/families.h"

// The `honey_level` at which there is honey to take.
enum { SC_FULL_HIVE = 5 };

// Drops the honeycomb that shears cut from a hive. `user` may be NULL.
void sc_drop_honeycomb(sc_level *level, sc_pos pos, sc_stack shears, sc_entity *user);

// Takes all of its honey, and lets its bees out calmly, as a dispenser does.
void sc_empty_hive(sc_level *level, sc_pos pos);
