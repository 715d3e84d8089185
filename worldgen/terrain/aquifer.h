// What fills open space: air, an aquifer's fluid, or a wall of rock between two aquifers.
#pragma once

#include "worldgen/terrain/water_table.h"

typedef struct sc_aquifers sc_aquifers;

typedef struct {
    bool is_rock;
    bool may_flow; // the fluid gets a tick when its chunk comes alive; meaningless for air
    sc_state state;
} sc_substance;

sc_aquifers *sc_aquifers_create(const sc_noise_settings *settings, sc_estimates *estimates,
                                const sc_density_graph *graph, sc_simd simd);
void sc_aquifers_free(sc_aquifers *aquifers);

// Costs nothing if they are there already.
void sc_aquifers_move_to(sc_aquifers *aquifers, sc_chunk_pos chunk);

// The same, but good only for blocks from y up.
void sc_aquifers_descend(sc_aquifers *aquifers, sc_chunk_pos chunk, int32_t y);

// Above this y, open space in the chunk is just sea or air.
int32_t sc_aquifers_top(const sc_aquifers *aquifers);

// Whether all open space in a box of the chunk just follows one table, with no wall and no flow.
bool sc_aquifers_are_plain(const sc_aquifers *aquifers, sc_block_box box, sc_water_table *table);

// For a block of the chunk whose density is not above 0.
sc_substance sc_substance_at(sc_aquifers *aquifers, sc_pos pos, double density);

// The same without short cuts, so that `may_flow` is the game's even for air.
sc_substance sc_substance_in_full(sc_aquifers *aquifers, sc_pos pos, double density);
