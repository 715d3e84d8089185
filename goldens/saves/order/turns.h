// Orders in which to decorate a tile. Each function returns the turn of every cell, counted from 0
// over the decorated cells, in memory that the caller owns.
#pragma once

#include "goldens/saves/order/order_votes.h"

// Returns the first guess at the save's order. The surest beliefs are honoured first, and each of
// the rest if it does not contradict those.
int32_t *sc_turns_from_beliefs(const sc_tile *tile, const sc_order_beliefs *beliefs);

// Returns the order that `--order shuffle:SEED` gives.
int32_t *sc_turns_shuffled(const sc_tile *tile, int64_t seed);

// Returns a run's order, back to front.
int32_t *sc_turns_reversed(const sc_decoration_run *run);
