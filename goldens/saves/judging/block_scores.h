// Counting a dimension's differing blocks by their answers, for the case `blocks`.
#pragma once

#include "goldens/compare/comparison.h"
#include "goldens/saves/judging/feature_scores.h"

// The counts over all tiles of a dimension. Start from {0}.
typedef struct {
    sc_comparison wrong; // of the saved chunks with generated ones that have every answered block
    int64_t by_answer[SC_ANSWERS];
    sc_feature_scores features;
} sc_block_scores;

// Counts a tile's wanted chunks. An undecided block that one of the simulated orders gives counts
// as explained. This changes the tile's generated chunks, so it must come after every other judge.
void sc_count_blocks(sc_block_scores *scores, const sc_order_evidence *evidence);

// Adds the case to the report, unless no chunk has blocks yet.
void sc_report_blocks(sc_block_scores *scores, const sc_saved_dimension *dimension);

// Frees what the scores hold, whether or not they have been reported.
void sc_block_scores_clear(sc_block_scores *scores);
