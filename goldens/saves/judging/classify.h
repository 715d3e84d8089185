// Counting a tile's differences from the save into the scores, and classifying each by its cause.
#pragma once

#include "goldens/saves/judging/order_evidence.h"
#include "goldens/saves/judging/scores.h"

// Counts how well one shuffled order agrees with the save and with another shuffled order. That is
// the baseline which the fitted order is reported beside.
void sc_score_shuffles(sc_save_scores *scores, const sc_decoration_run *first,
                       const sc_decoration_run *second);

// Adds to `count` the scored full chunks that a run gives exactly.
void sc_count_exact_chunks(sc_exact_chunks *count, const sc_decoration_run *run);

// Counts the blocks of the scored chunks that differ from the save's, and that ticking does not
// explain.
int64_t sc_count_mismatches(const sc_decoration_run *run);

// How sure it is that a run is in the order that the save was made in.
typedef enum {
    SC_ORDER_GUESSED,          // it is the best that was found
    SC_ORDER_SEARCH_EXHAUSTED, // the search tried every move
    SC_ORDER_RECORDED,         // the save says so itself
} sc_order_certainty;

// Adds every wanted chunk of a tile to the scores. `run` is the one that fits the save best.
void sc_score_tile(sc_save_scores *scores, const sc_order_evidence *evidence,
                   const sc_decoration_run *run, sc_order_certainty certainty);
