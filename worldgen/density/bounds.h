// Interval arithmetic on density functions, to show where one need not be computed.
//
// These bounds hold over a few nearby points, so they are much tighter than the ones that the game
// declares for a function (sc_density.bounds). Finite bounds are certain and not estimates, because
// rounding never reverses the order of two results. Whatever might be NaN is unbounded.
#pragma once

#include "worldgen/density/batch.h"

// The bounds of a value of which nothing is known.
#define SC_UNBOUNDED ((sc_bounds){-INFINITY, INFINITY})

// Returns the bounds of one of a node's inputs, over whichever points the caller has in mind.
typedef sc_bounds sc_bounds_of_input(void *context, const sc_density *input);

// Returns whether both ends are finite.
static inline bool sc_is_bounded(sc_bounds bounds) {
    return isfinite(bounds.high - bounds.low);
}

// Returns the least and the greatest of the values, or SC_UNBOUNDED if any is infinite or NaN.
static inline sc_bounds sc_bounds_of_values(const double *values, int32_t count) {
    sc_bounds bounds = {values[0], values[0]};
    double total = 0;
    for (int32_t i = 0; i < count; i++) {
        bounds = (sc_bounds){MIN(bounds.low, values[i]), MAX(bounds.high, values[i])};
        total += fabs(values[i]);
    }
    return isfinite(total) ? bounds : SC_UNBOUNDED;
}

// Returns the bounds of a node that does arithmetic on its inputs or chooses among them, and
// SC_UNBOUNDED for one that it has no rule for. `first` is the bounds of the first input, and
// `bounds_of` is asked for the others if they matter.
sc_bounds sc_bounds_through(const sc_density *node, sc_bounds first, sc_bounds_of_input *bounds_of,
                            void *context);

// Returns the bounds of a node over all the points of a batch that has `columns`. It samples no
// noise that varies with y.
sc_bounds sc_batch_bounds(sc_batch *batch, const sc_density *node);
