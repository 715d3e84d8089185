// Single columns of what the noise step would make, for structures that need the ground before any
// chunk exists. The game calls these getBaseColumn and getBaseHeight.
#pragma once

#include "worldgen/terrain/settings.h"

// One thread's cache of the cells and aquifers that recent columns used.
typedef struct sc_base_columns sc_base_columns;

// Makes an empty cache. The settings and the graph must outlast it.
sc_base_columns *sc_base_columns_create(const sc_noise_settings *settings,
                                        const sc_density_graph *graph, sc_simd simd);

// Frees the cache, with its cells and aquifers.
void sc_base_columns_free(sc_base_columns *columns);

// Returns the default block, a fluid or air. There are no ore veins and no terrain adaptation.
sc_state sc_base_column_block(sc_base_columns *columns, sc_pos pos);

// Returns the highest y whose block has one of `flags`, or with no flags the highest that is not
// air. If there is none, it returns the y just below the noise's range.
int32_t sc_base_column_top(sc_base_columns *columns, int32_t x, int32_t z, unsigned flags);
