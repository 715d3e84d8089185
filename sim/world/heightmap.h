// Heightmaps: for each column, the y above its highest block of some kind.
#pragma once

#include "sim/data/game/presence.h"
#include "sim/world/chunk.h"

// The names that saves and packs give the heightmaps.
extern const char *const sc_heightmap_names[SC_HEIGHTMAP_KINDS];

// Returns, for each state, the heightmaps in which it can be the top of a column, with a bit for
// each sc_heightmap_kind.
static inline const uint8_t *sc_state_heightmaps(const sc_chunk *chunk) {
    return G_LIKELY(chunk->state_heightmaps) ? chunk->state_heightmaps
                                             : sc_game_heightmaps[sc_chunk_game(chunk)->id];
}

// Returns whether a block of that state can be the top of a column in that heightmap.
static inline bool sc_heightmap_counts(const sc_chunk *chunk, sc_heightmap_kind kind,
                                       sc_state state) {
    return (sc_state_heightmaps(chunk)[state] >> kind & 1) != 0;
}

// Computes one heightmap from the blocks, adding it if the chunk lacks it.
void sc_heightmap_compute(sc_chunk *chunk, sc_heightmap_kind kind);

// Returns false if replacing one state with the other cannot change any heightmap.
static inline bool sc_heightmaps_distinguish(const sc_chunk *chunk, sc_state a, sc_state b) {
    const uint8_t *heightmaps = sc_state_heightmaps(chunk);
    return heightmaps[a] != heightmaps[b];
}

// Computes, from the blocks, the four heightmaps that features and a live level keep up to date.
void sc_heightmaps_compute_live(sc_chunk *chunk);

// Updates as sc_heightmaps_update does, but leaves the two _WG heightmaps, which record the bare
// terrain.
void sc_heightmaps_update_live(sc_chunk *chunk, sc_pos changed);

// Brings every heightmap that the chunk has up to date after one block was set.
void sc_heightmaps_update(sc_chunk *chunk, sc_pos changed);
