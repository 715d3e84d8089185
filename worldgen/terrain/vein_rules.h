// The material rule ore_vein, which makes the large copper and iron veins of newer versions.
//
// What the rule gives a block depends only on its position. So it is worked out for a whole chunk
// at once, cell by cell, which skips the cells whose corners show that they hold no vein.
#pragma once

#include "sim/world/chunk.h"
#include "worldgen/terrain/settings.h"

// The fields of one rule.
typedef struct {
    const sc_density *density;    // The chance that a block is in the vein.
    const sc_density *richness;   // The chance that it is then ore, and not filler.
    const sc_density *filler_gap; // There is ore only where this is below 0.
    sc_state ore, raw_ore, filler;
    float raw_ore_chance;
} sc_vein_rule;

// Reads the fields of an ore_vein rule.
sc_vein_rule sc_doc_vein_rule(sc_density_graph *graph, const sc_doc *doc, const cJSON *json);

// One thread's veins, for one chunk at a time.
typedef struct sc_veins sc_veins;

// Makes that state for `count` rules. The arguments must outlast it.
sc_veins *sc_veins_create(const sc_vein_rule *rules, size_t count,
                          const sc_noise_settings *settings, const sc_density_graph *graph,
                          sc_simd simd);

// Frees the state.
void sc_veins_free(sc_veins *veins);

// Works out the veins of a chunk that is as the noise step left it.
void sc_veins_enter_chunk(sc_veins *veins, const sc_chunk *chunk);

// Forgets the chunk. From now on each block is a volume of its own, as it is for the carvers.
void sc_veins_leave_chunk(sc_veins *veins);

// Returns those of `blocks` that are in the vein of one rule, and sets their `states`. Bit i is the
// block that is i below `top`.
sc_lane_mask sc_vein_states(sc_veins *veins, size_t rule, sc_pos top, sc_lane_mask blocks,
                            sc_state *states);
