// Heightmaps: for each column, the y above its highest block of some kind.
#pragma once

#include "sim/world/chunk.h"

// The names that saves and packs give the heightmaps.
extern const char *const sc_heightmap_names[SC_HEIGHTMAP_KINDS];

// Returns whether a block of that state can be the top of a column in that heightmap.
static inline bool sc_heightmap_counts(sc_heightmap_kind kind, sc_state state) {
    switch (kind) {
    case SC_WORLD_SURFACE:
    case SC_WORLD_SURFACE_WG: return !sc_state_has(state, SC_IS_AIR);
    case SC_OCEAN_FLOOR:
    case SC_OCEAN_FLOOR_WG: return sc_state_has(state, SC_BLOCKS_MOTION);
    default:
        return sc_state_has(state, SC_BLOCKS_MOTION | SC_HAS_FLUID) &&
               (kind == SC_MOTION_BLOCKING || sc_family_of(state) != SC_FAMILY_LEAVES);
    }
}

// Computes one heightmap from the blocks, adding it if the chunk lacks it.
void sc_heightmap_compute(sc_chunk *chunk, sc_heightmap_kind kind);

// Returns false if replacing one state with the other cannot change any heightmap.
static inline bool sc_heightmaps_distinguish(sc_state a, sc_state b) {
    return ((sc_state_flags[a] ^ sc_state_flags[b]) &
            (SC_IS_AIR | SC_BLOCKS_MOTION | SC_HAS_FLUID)) ||
           (sc_family_of(a) == SC_FAMILY_LEAVES) != (sc_family_of(b) == SC_FAMILY_LEAVES);
}

// Computes, from the blocks, the four heightmaps that features and a live level keep up to date.
void sc_heightmaps_compute_live(sc_chunk *chunk);

// Updates as sc_heightmaps_update does, but leaves the two _WG heightmaps, which record the bare
// terrain.
void sc_heightmaps_update_live(sc_chunk *chunk, sc_pos changed);

// Brings every heightmap that the chunk has up to date after one block was set.
void sc_heightmaps_update(sc_chunk *chunk, sc_pos changed);
