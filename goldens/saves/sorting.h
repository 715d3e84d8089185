// Counting a tract's differences from the save, and sorting them by cause.
#pragma once

#include "goldens/saves/regrown.h"
#include "goldens/saves/scores.h"

// What the orders that were simulated have shown.
typedef struct sc_witness sc_witness;

sc_witness *sc_witness_create(const sc_tract *tract);
void sc_witness_free(sc_witness *witness);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(sc_witness, sc_witness_free)

// The run must be exactly that of its order.
void sc_witness_add(sc_witness *witness, const sc_regrown *run);

// What two shuffled orders give, to set the recovered one beside.
void sc_score_shuffles(sc_save_scores *scores, const sc_regrown *first, const sc_regrown *second);

// Of the wanted full chunks.
void sc_count_exact_chunks(sc_exact_chunks *count, const sc_regrown *run);

// The blocks of the wanted chunks that differ from the save's, where no tick explains it.
int64_t sc_count_misfits(const sc_regrown *run);

// How sure it is that a run is in the order that the save was made in.
typedef enum {
    SC_ORDER_GUESSED,
    SC_ORDER_SEARCHED_OUT, // the search tried every move
    SC_ORDER_RECORDED,     // the save says so itself
} sc_order_certainty;

// Every wanted chunk, in the run that fits best.
void sc_score_tract(sc_save_scores *scores, const sc_witness *witness, const sc_regrown *run,
                    sc_order_certainty certainty);
