#include "worldgen/density/bounds.h"

// The smallest range that holds both.
static sc_bounds hull(sc_bounds a, sc_bounds b) {
    return (sc_bounds){MIN(a.low, b.low), MAX(a.high, b.high)};
}

static sc_bounds scaled(sc_bounds a, double factor) {
    return factor < 0 ? (sc_bounds){a.high * factor, a.low * factor}
                      : (sc_bounds){a.low * factor, a.high * factor};
}

// Rounds both ends as the node rounds its result. A float can overflow, and then no bound holds.
static sc_bounds narrowed(const sc_density *node, sc_bounds a) {
    return node->is_single ? (sc_bounds){(float)a.low, (float)a.high} : a;
}

static sc_bounds of_sum(const sc_density *node, sc_bounds a, sc_bounds b) {
    return narrowed(node, (sc_bounds){a.low + b.low, a.high + b.high});
}

static sc_bounds of_product(const sc_density *node, sc_bounds a, sc_bounds b) {
    return narrowed(node, hull(scaled(b, a.low), scaled(b, a.high)));
}

// Bounds a sum, a product, a minimum or a maximum.
static sc_bounds of_pair(const sc_density *node, sc_bounds a, sc_bounds b) {
    sc_bounds declared = node->inputs[1]->bounds;
    if (!sc_is_bounded(b))
        return SC_UNBOUNDED;
    switch (node->op) {
    case SC_OP_ADD: return of_sum(node, a, b);
    // The game skips the second input where the first is beyond the second's declared bounds. Those
    // can be wrong, so there the first may be the result whatever the second is.
    case SC_OP_MIN:
        return (sc_bounds){MIN(a.low, b.low), a.low < declared.low ? a.high : MIN(a.high, b.high)};
    case SC_OP_MAX:
        return (sc_bounds){a.high > declared.high ? a.low : MAX(a.low, b.low), MAX(a.high, b.high)};
    default: return of_product(node, a, b);
    }
}

// Bounds a range_choice by the branches that its chooser can reach.
static sc_bounds of_choice(const sc_density *node, sc_bounds chooser, sc_bounds_of_input *bounds_of,
                           void *context) {
    double low = node->numbers[0], high = node->numbers[1];
    if (chooser.high < low || chooser.low >= high)
        return bounds_of(context, node->inputs[2]);
    sc_bounds inside = bounds_of(context, node->inputs[1]);
    return chooser.low >= low && chooser.high < high
               ? inside
               : hull(inside, bounds_of(context, node->inputs[2]));
}

static sc_bounds of_any_branch(const sc_density *node, sc_bounds_of_input *bounds_of,
                               void *context) {
    sc_bounds all = bounds_of(context, node->inputs[1]);
    for (int32_t i = 2; i < node->input_count; i++)
        all = hull(all, bounds_of(context, node->inputs[i]));
    return all;
}

static sc_bounds of_magnitude(sc_bounds a) {
    return (sc_bounds){MAX(MAX(a.low, -a.high), 0), MAX(-a.low, a.high)};
}

static sc_bounds of_square(sc_bounds size) {
    return (sc_bounds){size.low * size.low, size.high * size.high};
}

static sc_bounds of_cube(const sc_density *node, sc_bounds a) {
    sc_bounds squares = narrowed(node, of_square(a));
    return narrowed(node, (sc_bounds){squares.low * a.low, squares.high * a.high});
}

// Where alpha is 1 the result is the second input itself, which the formula may miss by rounding.
static sc_bounds of_lerp(const sc_density *node, sc_bounds alpha, sc_bounds_of_input *bounds_of,
                         void *context) {
    if (alpha.low == alpha.high && (alpha.low == 0 || alpha.low == 1))
        return bounds_of(context, node->inputs[alpha.low == 0 ? 1 : 2]);
    sc_bounds first = bounds_of(context, node->inputs[1]),
              second = bounds_of(context, node->inputs[2]);
    sc_bounds rise = of_sum(node, second, scaled(first, -1));
    if (!sc_is_bounded(rise))
        return SC_UNBOUNDED;
    sc_bounds between = of_sum(node, first, of_product(node, alpha, rise));
    return alpha.high < 1 ? between : hull(between, second);
}

static sc_bounds clamped(sc_bounds a, double low, double high) {
    return low <= high ? (sc_bounds){CLAMP(a.low, low, high), CLAMP(a.high, low, high)}
                       : (sc_bounds){high, low};
}

// Squeezing a value from -1 to 1 keeps its sign, and between 0.45 and 0.5 of its magnitude. 0.25 is
// a safe stand-in for the lower figure.
static sc_bounds squeezed(sc_bounds a) {
    return (sc_bounds){a.low * (a.low > 0 ? 0.25 : 0.5), a.high * (a.high > 0 ? 0.5 : 0.25)};
}

sc_bounds sc_bounds_through(const sc_density *node, sc_bounds first, sc_bounds_of_input *bounds_of,
                            void *context) {
    if (!sc_is_bounded(first))
        return SC_UNBOUNDED;
    switch (node->op) {
    case SC_OP_ADD:
    case SC_OP_MUL_CONSTANT:
    case SC_OP_MUL:
    case SC_OP_MIN:
    case SC_OP_MAX: return of_pair(node, first, bounds_of(context, node->inputs[1]));
    case SC_OP_ABS: return of_magnitude(first);
    case SC_OP_SQUARE: return narrowed(node, of_square(of_magnitude(first)));
    case SC_OP_CUBE: return of_cube(node, first);
    case SC_OP_LERP: return of_lerp(node, first, bounds_of, context);
    case SC_OP_SQUEEZE: return squeezed(clamped(first, -1, 1));
    case SC_OP_CLAMP: return clamped(first, node->numbers[0], node->numbers[1]);
    case SC_OP_RANGE_CHOICE: return of_choice(node, first, bounds_of, context);
    case SC_OP_INTERVAL_SELECT: return of_any_branch(node, bounds_of, context);
    default: return SC_UNBOUNDED;
    }
}

static sc_bounds of_input(void *batch, const sc_density *input) {
    return sc_batch_bounds(batch, input);
}

// A cheap node is simply evaluated, which gives the tightest bounds. Others follow from their
// inputs.
static sc_bounds compute_bounds(sc_batch *batch, const sc_density *node) {
    if (batch->columns && !(node->traits & SC_VARIES_WITH_Y))
        return sc_batch_bounds(batch->columns, node);
    if (node->is_cheap)
        return sc_bounds_of_values(sc_batch_values(batch, node), batch->points.count);
    sc_bounds bounds = sc_bounds_through(node, of_input(batch, node->inputs[0]), of_input, batch);
    return sc_is_bounded(bounds) ? bounds : SC_UNBOUNDED;
}

sc_bounds sc_batch_bounds(sc_batch *batch, const sc_density *node) {
    if (node->op == SC_OP_CONSTANT)
        return node->bounds;
    if (!node->is_cheap && node->input_count == 0)
        return (sc_bounds){-node->max_magnitude, node->max_magnitude};
    __auto_type known = &batch->progress[node->index];
    if (known->bounds_epoch != batch->epoch) {
        known->bounds = compute_bounds(batch, node);
        known->bounds_epoch = batch->epoch;
    }
    return known->bounds;
}
