// Runs surface rules on one column of a chunk: the game's SurfaceRules.Context.
//
// The game runs the rules for each block. Here they run once for a span, which is up to 64 unbroken
// solid blocks with a bit for each, and a condition gives a mask of the blocks that pass. Within a
// span every depth is a straight line in y, so most conditions are a single shift.
#pragma once

#include "worldgen/terrain/block_masks.h"
#include "worldgen/terrain/preliminary_surface.h"
#include "worldgen/terrain/surface_rules.h"

// The water height of a span that has no fluid above it.
enum { SC_NO_WATER = INT32_MIN };

// Up to 64 solid blocks of a column. In a mask of them, bit i is the block at top_y - i.
typedef struct {
    int32_t top_y;
    int32_t depth_at_top; // The stone depth at top_y, which is 1 for the first block under air.
    int32_t floor_y;      // The lowest y of the whole run of solid blocks.
    int32_t water_y;      // The first y above the fluid that lies on it, or SC_NO_WATER.
} sc_span;

// Where the rules get biomes.
typedef struct {
    // Returns a block's zoomed biome.
    sc_biome_id (*at)(void *context, sc_pos block);
    // An optional short cut for many `blocks`, counted down from `top`. It returns those that are
    // certainly in a wanted biome, and sets `unsure` to those for which `at` must be asked.
    sc_lane_mask (*classify)(void *context, sc_pos top, sc_lane_mask blocks,
                             const sc_biome_set *wanted, sc_lane_mask *unsure);
    void *context;
    sc_biome_set present; // At least every biome that `at` can give.
} sc_biome_lookup;

// One thread's state, which is moved from chunk to chunk and from column to column.
typedef struct {
    const sc_surface_rules *rules;
    const sc_noise_kernel *kernel;
    sc_preliminary_surface *preliminary_surface;
    sc_batch *batch; // For chunk_surface_level, or NULL if the settings have none.
    sc_veins *veins; // NULL if no rule is an ore_vein.
    sc_chunk *chunk;
    sc_biome_lookup biomes;
    const sc_surface_rule *root; // The rules, perhaps pruned for this chunk.

    // If this mask is set, blocks that get the deferred state are only noted in it, to be set later
    // for the whole chunk at once. That state is the first that a rule gives to 16 blocks of a
    // span, such as deepslate. It is air until then.
    sc_column_bits *deferred;
    sc_state deferred_state;

    int32_t corner_levels[4];   // Preliminary surface levels at the chunk's corners.
    int32_t levels[SC_COLUMNS]; // Or chunk_surface_level, by x, with z fastest.
    bool has_levels;
    double (*noise_values)[SC_COLUMNS]; // By noise, then by x, with z fastest.
    uint8_t *noise_done;                // By noise, a bit for each 64 columns that are sampled.

    int32_t x, z;
    int32_t surface_depth;    // The game's surface depth: about 3, varied by noise.
    int32_t lowest_surface_y; // above_preliminary_surface holds from here up.
    sc_span span;
    bool covers_others;        // Whether the span may have other blocks than the default block.
    sc_lane_mask biomes_known; // The blocks of the span that are in `span_biomes`.
    sc_biome_id span_biomes[SC_LANES];
} sc_surface_column;

// Makes the state for one thread. The arguments must outlast it.
sc_surface_column *sc_surface_column_create(const sc_surface_rules *rules,
                                            sc_preliminary_surface *preliminary_surface,
                                            sc_simd simd);

// Frees the state, but nothing that it borrowed.
void sc_surface_column_free(sc_surface_column *column);

// Moves to a chunk, with the rules unpruned and no block deferred.
void sc_surface_enter_chunk(sc_surface_column *column, sc_chunk *chunk,
                            const sc_biome_lookup *biomes);

// Removes the biome conditions that have one answer in the whole chunk, and the rules that then
// cannot run. The pruned rules are allocated in `arena`, which must last while the chunk is in use.
void sc_surface_prune_rules(sc_surface_column *column, sc_arena *arena);

// Moves to a column of the chunk, given its block x and z in the world.
void sc_surface_enter_column(sc_surface_column *column, int32_t x, int32_t z);

// Returns one of the rules' noises, by its index in their list, at this column and y = 0.
double sc_surface_noise_here(sc_surface_column *column, size_t index);

// Runs the rules on `blocks` of a span, and sets those that a rule gives a state.
void sc_surface_run_rules(sc_surface_column *column, sc_span span, sc_lane_mask blocks);

// Sets a block of the column, updates the heightmaps, and marks a fluid for post-processing.
void sc_surface_place(sc_surface_column *column, int32_t y, sc_state state);
