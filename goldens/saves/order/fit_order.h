// Finding the order of decoration that fits a tile's saved chunks best.
#pragma once

#include "goldens/saves/judging/order_evidence.h"
#include "goldens/saves/order/order_search.h"

// Tells whether the save says which order it was made in, and that order follows from positions.
static inline bool sc_records_order(const sc_save *save) {
    return sc_save_has_order(save, "patch") || sc_save_has_order(save, "positional");
}

// Returns the run in that order, and adds it to the evidence. It is NULL on failure.
sc_decoration_run *sc_run_recorded_order(sc_worker_pool *pool, sc_order_evidence *evidence,
                                         sc_error *error);

// Returns the run in the best order that a search finds. Every order that it runs in full is added
// to the evidence, the last among them.
sc_decoration_run *sc_fit_order(const sc_worker_pool *pool, sc_order_evidence *evidence,
                                sc_search_effort effort);
