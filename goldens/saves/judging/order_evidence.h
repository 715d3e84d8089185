// What all the simulated orders of a tile show, taken together: which of the save's blocks at least
// one of them gives, and which kinds of block are placed differently from one order to another.
#pragma once

#include "goldens/saves/decoration/decoration_run.h"

typedef struct sc_order_evidence sc_order_evidence;

// Makes evidence of no run yet. The tile must outlast it.
sc_order_evidence *sc_order_evidence_create(const sc_tile *tile);

// Frees the evidence.
void sc_order_evidence_free(sc_order_evidence *evidence);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(sc_order_evidence, sc_order_evidence_free)

// Adds what a run shows. The run must be exactly that of its order, which one that a search has
// changed is not.
void sc_order_evidence_add(sc_order_evidence *evidence, const sc_decoration_run *run);

// Tells whether any run gave the save's state at a block index of a cell. It is false for a cell
// that is not scored.
bool sc_some_order_matches(const sc_order_evidence *evidence, int cell, uint32_t at);

// Tells whether this kind of block was written by a feature that did different things in different
// runs, in the turn of the cell or of one of its eight neighbours.
bool sc_block_is_order_dependent(const sc_order_evidence *evidence, int cell, sc_block block);
