// The preliminary surface level: the noise router's rough height of the ground in each quart
// column. Aquifers and surface rules read it. Aquifers do so several chunks away, so the values are
// cached from chunk to chunk.
#pragma once

#include "worldgen/terrain/settings.h"

// One thread's cache of those levels.
typedef struct sc_preliminary_surface sc_preliminary_surface;

// Makes an empty cache. The graph must outlast it.
sc_preliminary_surface *sc_preliminary_surface_create(const sc_noise_settings *settings,
                                                      const sc_density_graph *graph, sc_simd simd);

// Frees the cache.
void sc_preliminary_surface_free(sc_preliminary_surface *preliminary_surface);

// Returns the level for the quart column that holds block x and z. `chunk` is the one that is being
// generated, which matters if the function has a flat_cache of something that varies with y.
int32_t sc_preliminary_surface_level(sc_preliminary_surface *preliminary_surface,
                                     sc_chunk_pos chunk, int32_t x, int32_t z);
