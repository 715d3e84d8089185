// Recognising a save that was decorated in the positional order, which is simctl's default.
//
// A search could find that order too, but only roughly at the save's edge: the chunks there depend
// on turns that lie further out than a tract reaches. So the generator runs the order in full.
#pragma once

#include "goldens/saves/order_fit.h"

// Whether the save's blocks speak for that order clearly enough to make it worth running.
bool sc_may_be_positional(const sc_tract *tract, const sc_beliefs *beliefs);

// The tract in that order. NULL on failure. It can be scored, but cannot be searched from.
sc_regrown *sc_regrow_positional(const sc_nursery *nursery, sc_set_order set_order,
                                 sc_error *error);
