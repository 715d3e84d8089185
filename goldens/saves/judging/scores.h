// What has been counted in one dimension of a save, and the verdicts that follow from it.
#pragma once

#include "goldens/compare/compare_cells.h"
#include "goldens/saves/judging/agreement.h"
#include "goldens/saves/judging/ticking.h"

// The blocks of some chunks, with each difference classified by its cause: see classify.c.
typedef struct {
    sc_comparison unexplained;
    int64_t chunks;
    int64_t by_order, by_transition[SC_TRANSITIONS]; // the blocks that each cause explains
    int64_t firm; // the unexplained blocks that no order could be expected to change
    SC_LIST(sc_difference) first_firm; // the first few; their text is in the comparison's arena
} sc_classified_blocks;

// The blocks that one kind of structure wrote.
typedef struct {
    const char *id;
    sc_comparison blocks;
    int64_t by_ticks; // how many of those that differ are explained by ticking
} sc_structure_score;

// How many chunks equal the saved ones in every block, and how many do so except where ticking
// explains it. The second count includes the first.
typedef struct {
    int64_t exact, exact_but_for_ticks;
} sc_exact_chunks;

// The counts over all tiles of a dimension. Start from {0}, and fill in the dimension and the
// kinds.
typedef struct {
    const sc_saved_dimension *dimension;
    sc_block_kinds kinds;
    sc_classified_blocks uninhabited, inhabited; // by whether a chunk's InhabitedTime is 0
    sc_comparison biomes, heightmaps;
    int64_t lacking[SC_LAYERS]; // the chunks that should have that layer, and do not
    int64_t accidents;          // the chunks that fit best with some accident of timing
    sc_arena arena;

    // The rest count full chunks only.
    sc_comparison blocks;             // every block in the fitted order, explained or not
    sc_tally away;                    // the same, in chunks that no structure reaches
    sc_agreement recovered, shuffled; // of the fitted order and of a shuffled one, with the save
    sc_agreement between_orders;      // of two shuffled orders, with each other
    int64_t chunks;
    // In the fitted order, in a shuffled one, and in the one that --recover-order writes.
    sc_exact_chunks in_recovered, in_shuffled, in_written;
    SC_LIST(sc_structure_score) structures;
} sc_save_scores;

// Adds the dimension's cases to the report, each with its verdict. docs/saves.md lists them.
void sc_judge_scores(sc_save_scores *scores);

// Frees what the scores hold, whether or not they have been judged.
void sc_save_scores_clear(sc_save_scores *scores);
