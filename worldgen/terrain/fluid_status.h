// The fluid status of each aquifer: which fluid it holds, and up to what level.
#pragma once

#include "worldgen/terrain/preliminary_surface.h"

// Open space that is below both this and the sea level is lava.
enum { SC_LAVA_SEA_LEVEL = -54 };

// The game's Aquifer.FluidStatus.
typedef struct {
    int32_t level; // The first y above the fluid.
    sc_state fluid;
} sc_fluid_status;

// Returns the fluid if `y` is below its level, and otherwise air.
static inline sc_state sc_fluid_status_at(sc_fluid_status status, int32_t y) {
    return y < status.level ? status.fluid : 0;
}

// Returns whether two statuses have the same fluid and the same level.
static inline bool sc_fluid_status_equal(sc_fluid_status a, sc_fluid_status b) {
    return a.level == b.level && a.fluid == b.fluid;
}

// The game's global fluid picker: the lava sea or the sea. It holds wherever no aquifer does.
static inline sc_fluid_status sc_global_fluid_at(const sc_noise_settings *settings, int32_t y) {
    if (y < MIN(SC_LAVA_SEA_LEVEL, settings->sea_level))
        return (sc_fluid_status){SC_LAVA_SEA_LEVEL, sc_default_state(SC_BLOCK_LAVA)};
    return (sc_fluid_status){settings->sea_level, settings->default_fluid};
}

// What is needed to work out aquifers.
typedef struct {
    const sc_noise_settings *settings;
    sc_preliminary_surface *preliminary_surface;
    sc_batch *batch;    // Working memory.
    sc_chunk_pos chunk; // The chunk that is being generated.
} sc_aquifer_context;

// Works out the fluid status of up to SC_LANES aquifers, given their centres.
void sc_compute_fluid_statuses(const sc_aquifer_context *context, const sc_pos *centres,
                               int32_t count, sc_fluid_status *statuses);
