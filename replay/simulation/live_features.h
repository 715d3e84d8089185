// Running the packs' features, block state providers and block predicates in a live level. These
// are services of sc_host, and their context is the sc_chunk_provider.
#pragma once

#include "replay/simulation/chunk_provider.h"

// Places a configured feature, and returns whether anything was placed.
bool sc_provider_place_feature(void *context, sc_level *level, const char *id, sc_pos pos);

// Draws a state from a block state provider, which is compiled at its first use.
bool sc_provider_provide_state(void *context, sc_level *level, const sc_doc *doc, const cJSON *json,
                               sc_pos pos, sc_random *random, sc_state *state);

// Tests a block predicate, which is compiled likewise.
bool sc_provider_test_block(void *context, sc_level *level, const sc_doc *doc, const cJSON *json,
                            sc_pos pos);
