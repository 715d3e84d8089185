// Telling a feature that has changed from one that only met other blocks or got another seed.
#pragma once

#include "goldens/versions/world_pair.h"

// The ground around one chunk, on which features of either world can be run.
typedef struct sc_lone_runs sc_lone_runs;

// Generates its terrain. Returns NULL on failure, or if the worlds differ there in their biomes or
// their height, since a feature would then be right to differ.
sc_lone_runs *sc_lone_runs_create(const sc_world_pair *worlds, sc_chunk_pos chunk, sc_error *error);

// Frees the ground, which may be NULL.
void sc_lone_runs_free(sc_lone_runs *runs);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(sc_lone_runs, sc_lone_runs_free)

// Runs each world's form of a feature on the same blocks and with the same seed, and returns
// whether they leave different blocks. The ground is first given the features that come before it
// in the expected world, so ask in that world's order.
bool sc_lone_runs_differ(sc_lone_runs *runs, const sc_sorted_feature *const features[2]);
