// A quick guess at whether a difference is the work of ticks, so that the search for the order does
// not chase it. It gives no answer to any block: the judges of ticks and of chance do that.
#pragma once

#include "sim/data/blocks.h"

// Tells whether time alone often turns the one state into the other.
bool sc_is_likely_ticked(sc_state generated, sc_state saved);
