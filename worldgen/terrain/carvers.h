// The packs' configured carvers, and which of them each biome starts.
#pragma once

#include "sim/data/tags.h"
#include "sim/data/value_providers.h"
#include "worldgen/biome/source.h"

// The game's ConfiguredWorldCarver.
typedef struct {
    // The Nether's carver of the older format differs from a cave only in what it leaves behind.
    enum { SC_CAVE, SC_CANYON, SC_NETHER_CAVE } kind;
    float probability; // The chance that it starts in a chunk.
    sc_height_provider y;
    sc_float_provider y_scale; // Of a cave's rooms, or of a canyon.
    int32_t lava_y; // Carved blocks at or below this y become lava, unless carvers only mark.
    sc_block_set replaceable;
    struct {
        sc_float_provider width, height, floor; // The two radius multipliers, and "floor_level".
        sc_int_provider count;                  // How many systems of tunnels start in a chunk.
        sc_float_provider thickness;
        sc_float_provider
            trunk_y_scale; // "start_vertical_radius_multiplier": of a tunnel before it forks.
        bool is_sometimes_thicker; // "weird_thickness_bias"
    } cave;
    struct {
        // "vertical_rotation", "distance_factor", "thickness" and "horizontal_radius_factor".
        sc_float_provider pitch, length, thickness, width;
        int32_t width_smoothness;
        // "vertical_radius_default_factor" and "vertical_radius_center_factor".
        float height_at_ends, height_added_in_middle;
    } canyon;
} sc_carver;

// One biome's carvers. A carver's place in the list is part of its seed.
typedef struct {
    const sc_carver **items;
    size_t count;
} sc_carver_list;

// The carvers of a dimension.
typedef struct {
    sc_carver_list *by_biome;
    bool same_everywhere;  // All biomes have the same list, so none needs to be looked up.
    bool only_mark;        // Whether the version has SC_CARVERS_ONLY_MARK.
    sc_block_set carvable; // If so, the blocks that are carved where they are marked.
} sc_carvers;

// Reads the carvers of each of the source's biomes into `arena`. A failure is recorded in the error
// of the biome's document.
sc_carvers sc_carvers_read(sc_packs *packs, sc_arena *arena, const sc_biome_source *biomes,
                           sc_height_range range);
