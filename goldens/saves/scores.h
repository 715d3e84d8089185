// What has been counted in one dimension of a save, and the cases that come of it.
#pragma once

#include "goldens/compare/compare_cells.h"
#include "goldens/saves/likeness.h"
#include "goldens/saves/ticking.h"

// The blocks of some chunks, with each difference sorted by its cause.
typedef struct {
    sc_comparison unexplained;
    int64_t chunks, by_order, by_transition[SC_TRANSITIONS];
    // Of the unexplained, those that no order could be expected to change.
    int64_t firm;
    SC_LIST(sc_difference) first_firm; // their text is in the comparison's arena
} sc_sorted_blocks;

typedef struct {
    const char *id;
    sc_comparison blocks;
    int64_t by_ticks;
} sc_structure_score;

typedef struct {
    int64_t exact, exact_but_for_ticks;
} sc_exact_chunks;

// Start from {0}, with the dimension and the kinds.
typedef struct {
    const sc_saved_dimension *dimension;
    sc_block_kinds kinds;
    sc_sorted_blocks unlived, lived;
    sc_comparison biomes, heightmaps;
    int64_t lacking[SC_LAYERS]; // chunks that should have that layer, and do not
    int64_t accidents;          // chunks that fit best with any

    // The rest are of full chunks only.
    sc_comparison blocks;
    sc_tally away;                   // from structures
    sc_likeness recovered, shuffled; // with the save
    sc_likeness between_orders;
    int64_t chunks;
    sc_exact_chunks in_recovered, in_shuffled, in_written;
    SC_LIST(sc_structure_score) structures;
} sc_save_scores;

void sc_judge_scores(sc_save_scores *scores);
void sc_save_scores_clear(sc_save_scores *scores);
