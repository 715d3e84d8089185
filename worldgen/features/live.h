// Placing a configured feature in a running level, for saplings and bone meal.
#pragma once

#include "worldgen/features/config.h"

// Places the configured feature `id`, which is loaded at its first use. Blocks are set through the
// level, so they cause its usual updates. Returns false if nothing grew. If the packs have no valid
// feature of that name, it also sets the error.
bool sc_place_in_level(sc_feature_loader *loader, sc_level *level, const char *id, sc_pos origin,
                       sc_random *random, sc_error *error);

// Does as sc_try_draw_state does, with the level's blocks.
bool sc_draw_state_in_level(const sc_worldgen_dimension *world, sc_level *level,
                            const sc_state_provider *provider, sc_random *random, sc_pos pos,
                            sc_state *state);

// Tests a block predicate against the level's blocks and entities.
bool sc_test_block_in_level(const sc_worldgen_dimension *world, sc_level *level,
                            const sc_block_predicate *predicate, sc_pos pos);
