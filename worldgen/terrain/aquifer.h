// The game's Aquifer, which decides what fills open space: air, an aquifer's fluid, or a barrier of
// stone between two aquifers. Both the noise step and the carvers ask it.
#pragma once

#include "worldgen/terrain/fluid_status.h"

// The aquifers around one chunk at a time, for one thread.
typedef struct sc_aquifers sc_aquifers;

// What an open block turns out to be.
typedef struct {
    bool is_solid; // The block stays solid, as part of a barrier, and `state` is not used.
    // The game's shouldScheduleFluidUpdate: a fluid here is marked for post-processing, and so gets
    // a tick when its chunk first runs. It is meaningless for air.
    // Unverified: the saved worlds check which blocks are marked, but not the order of the marks.
    bool needs_fluid_update;
    sc_state state;
} sc_substance;

// Makes aquifers that are at no chunk yet. The arguments must outlast them.
sc_aquifers *sc_aquifers_create(const sc_noise_settings *settings,
                                sc_preliminary_surface *preliminary_surface,
                                const sc_density_graph *graph, sc_simd simd);

// Frees the aquifers, but nothing that they borrowed.
void sc_aquifers_free(sc_aquifers *aquifers);

// Works out the aquifers for a whole chunk. It costs nothing if they are at that chunk already.
void sc_aquifers_move_to(sc_aquifers *aquifers, sc_chunk_pos chunk);

// The same, but only as far down as is needed for blocks at `y` and above.
void sc_aquifers_descend(sc_aquifers *aquifers, sc_chunk_pos chunk, int32_t y);

// Returns the y above which the chunk's open space follows the global fluid: it is sea or air.
int32_t sc_aquifers_top(const sc_aquifers *aquifers);

// The same for a column of the chunk that is made alone, for which it may be lower.
int32_t sc_aquifers_top_of_column(const sc_aquifers *aquifers, int32_t x, int32_t z);

// Returns true if all open space in a box of the chunk follows one fluid status, with no barrier
// and no fluid update, and then sets `status` to it. False means that each block must be asked
// about.
bool sc_aquifers_are_uniform(const sc_aquifers *aquifers, sc_block_box box,
                             sc_fluid_status *status);

// The game's computeSubstance, for a block of the chunk whose density is not above 0.
sc_substance sc_substance_at(sc_aquifers *aquifers, sc_pos pos, double density);

// The same without short cuts, so that even for air the fluid update flag is the game's.
sc_substance sc_substance_without_short_cuts(sc_aquifers *aquifers, sc_pos pos, double density);
