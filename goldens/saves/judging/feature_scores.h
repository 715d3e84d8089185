// Counting, for each placed feature and structure, its runs that were confirmed, undecided and
// wrong, and for each stage of the terrain its wrong blocks.
#pragma once

#include "goldens/saves/judging/blame.h"

// What the save says of a run. A run that shows no block in the save has none of these.
typedef enum { SC_RUN_CONFIRMED, SC_RUN_UNDECIDED, SC_RUN_WRONG, SC_RUN_VERDICTS } sc_run_verdict;

// What a score is of. The last stands for the blocks that nothing is blamed for.
typedef enum { SC_OF_STAGE, SC_OF_STRUCTURE, SC_OF_FEATURE, SC_OF_NOTHING } sc_score_kind;

// The first block that a feature is blamed for, and the run that it is from.
typedef struct {
    sc_difference block; // its subject is NULL until there is one
    sc_chunk_pos chunk;
    int64_t seed;
    int32_t placement; // counts from 1; 0 if it is not known
    sc_pos origin;
} sc_first_blame;

// The counts of one placed feature, structure or stage.
typedef struct {
    const char *name;
    sc_score_kind kind;
    int64_t runs[SC_RUN_VERDICTS], blocks[SC_RUN_VERDICTS]; // no blocks count as confirmed
    sc_first_blame first[SC_RUN_VERDICTS];
    int64_t most_undecided;       // how many of its runs may be undecided: see ceiling.h
    SC_LIST(int) undecided_cells; // whose turns the undecided runs are in; only in a tile's scores
} sc_feature_score;

// The scores of a tile or of a dimension. Start from {0}.
typedef struct {
    SC_LIST(sc_feature_score) all;
    sc_arena arena;
} sc_feature_scores;

// Returns the score of that name and kind, and adds it if there is none. It lasts until the next
// call. The name must last as long as the scores.
sc_feature_score *sc_score_of(sc_feature_scores *scores, const char *name, sc_score_kind kind);

// Counts the runs that show in a tile's wanted chunks.
void sc_score_runs(sc_feature_scores *scores, const sc_blames *blames);

// Adds the counts of `from` to `into`, which keeps its own first blames where it has them.
void sc_add_scores(sc_feature_scores *into, const sc_feature_scores *from);
