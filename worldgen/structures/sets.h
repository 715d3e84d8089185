// Structure sets (StructureSet) and their placement (StructurePlacement): which chunks may hold a
// structure start, and of which structures.
#pragma once

#include "worldgen/biome/sampler.h"
#include "worldgen/structures/structure.h"

#include <stdatomic.h>

// The placement `random_spread`, which has one candidate chunk in each square of a grid.
typedef struct {
    int32_t spacing, separation; // in chunks
    bool is_triangular;          // each offset is the mean of two draws, which favours the middle
} sc_random_spread;

// One position of the placement `concentric_rings`. It moves to a preferred biome nearby when it is
// first asked about.
typedef struct {
    sc_chunk_pos rough; // before it moves
    int64_t seed;
    atomic_int shift; // where it moved to, packed; 0 until that is known
} sc_ring_position;

// A placement's "frequency_reduction_method".
typedef enum {
    SC_REDUCTION_DEFAULT,
    SC_REDUCTION_LEGACY_TYPE_1, // pillager outposts
    SC_REDUCTION_LEGACY_TYPE_2, // buried treasure
    SC_REDUCTION_LEGACY_TYPE_3  // mineshafts
} sc_frequency_reduction;

// One of the structures that a set chooses between.
typedef struct {
    const sc_structure *structure;
    int32_t weight;
} sc_set_entry;

// A structure set, with its placement.
typedef struct sc_structure_set {
    int32_t index; // among the packs' sets
    int64_t seed;
    // The two factors that sc_large_feature_seed draws from the world's seed. Mineshafts need that
    // seed in every chunk, so they are drawn once.
    int64_t x_factor, z_factor;
    int32_t salt;
    sc_pos locate_offset; // from the corner of a start's chunk to where a map shows it
    float frequency;
    sc_frequency_reduction reduction;
    // The exclusion zone: no candidate may be within `exclusion_chunks` of one of this other set.
    // It is NULL if there is no zone.
    const struct sc_structure_set *exclusion_set;
    int32_t exclusion_chunks;

    enum { SC_RANDOM_SPREAD, SC_CONCENTRIC_RINGS, SC_DIMENSION_ORIGIN } placement;
    sc_chunk_pos origin; // the one candidate of `dimension_origin`
    sc_random_spread spread;
    sc_ring_position *positions;
    int32_t position_count;
    sc_biome_set preferred;
    bool has_one_biome; // the dimension's biome source is fixed

    sc_set_entry *entries;
    int32_t entry_count;
    // How far its starts can reach from their chunks, or -1 if none can start in this dimension.
    int32_t reach_chunks;
} sc_structure_set;

// A list of candidate chunks.
typedef SC_LIST(sc_chunk_pos) sc_chunk_list;

// Reads all of a "placement" but its exclusion zone and `origin`. The set's seed must be filled in.
// `ring_seed` is the world's seed, or 0 in a flat world.
void sc_read_placement(sc_structure_set *set, const sc_structure_reader *reader, int64_t ring_seed);

// Appends the chunks of the area in which the set tries to start, each once, in no useful order.
void sc_find_candidates(const sc_structure_set *set, sc_biome_sampler *biomes, sc_area area,
                        sc_chunk_list *found);

// Returns the candidate of the square (x, z) in the grid of a `random_spread`.
sc_chunk_pos sc_square_candidate(const sc_structure_set *set, int32_t x, int32_t z);
