// Telling a feature that has changed from one that only met other blocks or got another seed.
#pragma once

#include "goldens/versions/world_pair.h"

// The bare terrain around one chunk, on which features of either world can be run.
typedef struct sc_lone_runs sc_lone_runs;

// Generates that terrain. Returns NULL on failure, or if the worlds differ there in their biomes or
// their height, since a feature would then be right to differ.
sc_lone_runs *sc_lone_runs_create(const sc_world_pair *worlds, sc_chunk_pos chunk, sc_error *error);

// Frees the terrain, which may be NULL.
void sc_lone_runs_free(sc_lone_runs *runs);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(sc_lone_runs, sc_lone_runs_free)

// Runs each world's form of a feature alone, on the expected world's blocks and with its seed.
// Returns whether they leave different blocks.
bool sc_lone_runs_differ(sc_lone_runs *runs, const sc_sorted_feature *const features[2]);
