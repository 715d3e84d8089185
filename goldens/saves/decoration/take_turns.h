// Running the generator's features and structures for the cells of a run, and recording what they
// do.
#pragma once

#include "goldens/saves/decoration/decoration_run.h"

// Follows a turn closely: it hears of every read, and then of each run with its writes.
typedef struct {
    sc_worldgen_reader reader;
    void (*ran)(void *context, const sc_feature_run *run); // gets the reader's context
} sc_turn_listener;

// Takes one cell's turn, on top of what the run holds for the earlier turns. The run is not
// changed, and the caller owns the result. `listener` may be NULL.
sc_decoration *sc_decorate_cell(const sc_decoration_run *run, int cell,
                                sc_decoration_worker *worker, const sc_turn_listener *listener);

typedef SC_LIST(int) sc_cells;

// Takes one wave of turns in parallel: those of the stale cells that have no earlier stale cell
// within two chunks, and so do not depend on one another. Returns their cells, which the caller
// frees. `is_deferred` is NULL, or flags by cell those that are to stay stale.
sc_cells sc_decorate_next_wave(sc_decoration_run *run, const bool *is_deferred);

// Takes every turn of a run anew.
void sc_decorate_again(sc_decoration_run *run);

// Makes a run as sc_decoration_run_create does, and takes every turn of it.
sc_decoration_run *sc_decorate_tile(const sc_worker_pool *pool, int32_t *turns,
                                    const uint8_t *accidents);
