// What all the simulated orders of a tile show, taken together: which turns write to each block,
// which runs vary with the order, and which of the save's blocks at least one order gives.
#pragma once

#include "goldens/saves/judging/footprints.h"
#include "goldens/saves/order/order_votes.h"

// The evidence of the runs so far.
typedef struct {
    const sc_tile *tile;
    sc_footprints footprints;
    sc_order_votes *votes; // by cell
    struct sc_cell_evidence *cells;
} sc_order_evidence;

// Makes evidence of no run yet. The tile must outlast it.
sc_order_evidence *sc_order_evidence_create(const sc_tile *tile);

// Frees the evidence.
void sc_order_evidence_free(sc_order_evidence *evidence);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(sc_order_evidence, sc_order_evidence_free)

// Adds what a run shows. The run must be exactly that of its order, which one that a search has
// changed is not.
void sc_order_evidence_add(sc_order_evidence *evidence, const sc_decoration_run *run);

// Tells whether any order gave the save's state at a block index of a cell that can be compared.
bool sc_some_order_matches(const sc_order_evidence *evidence, int cell, uint32_t at);

// Returns the turns that wrote to a block in any order, as a bit for each near index of its cell.
unsigned sc_writers_of(const sc_order_evidence *evidence, int cell, uint32_t at);

// Tells whether one of a turn's runs drew or wrote differently in two of the orders.
bool sc_run_varies(const sc_order_evidence *evidence, int cell, size_t run);

// Tells whether the save's blocks leave no doubt that one turn came before another within two
// chunks of it, as it does in the run.
bool sc_surely_precedes(const sc_order_evidence *evidence, const sc_decoration_run *run, int first,
                        int second);
