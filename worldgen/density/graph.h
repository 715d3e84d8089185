// A dimension's density functions, compiled into one graph in which equal subexpressions are one
// node. The graph is not changed once it is built, so threads share it. batch.h evaluates it.
#pragma once

#include "sim/base/list.h"
#include "worldgen/density/spline.h"
#include "worldgen/noise/library.h"

// What a node computes. Most are named after a density function type, and the comments say what a
// node's `numbers` and `inputs` hold. SC_OP_ADD to SC_OP_SPLINE must stay together: they are the
// ones that depend on nothing but their inputs.
typedef enum {
    SC_OP_CONSTANT,           // numbers: the value
    SC_OP_Y_CLAMPED_GRADIENT, // numbers: from y, to y, from value, to value
    SC_OP_GRADIENT,           // numbers: see sc_gradient_number
    SC_OP_DISTANCE,           // numbers: the point's x, y and z, and an sc_distance_metric
    SC_OP_NOISE,              // numbers: xz scale, y scale; inputs: none, or the three shifts
    SC_OP_DIVIDED_NOISE,      // numbers: what the coordinates are divided by
    SC_OP_SHIFT,
    SC_OP_SHIFT_A,
    SC_OP_SHIFT_B,
    SC_OP_BLENDED_NOISE,
    SC_OP_END_ISLANDS,
    SC_OP_ADD,
    SC_OP_MUL_CONSTANT, // A product with a constant. Unlike SC_OP_MUL, it never skips an input.
    SC_OP_MUL,
    SC_OP_DIV,
    SC_OP_MIN,
    SC_OP_MAX,
    SC_OP_ABS,
    SC_OP_SQUARE,
    SC_OP_CUBE,
    SC_OP_HALF_NEGATIVE,
    SC_OP_QUARTER_NEGATIVE,
    SC_OP_INVERT,
    SC_OP_SQUEEZE,
    SC_OP_SQRT,
    SC_OP_LOG,
    SC_OP_SIGN,
    SC_OP_POW,             // inputs: base, exponent
    SC_OP_ROUND,           // numbers: an sc_rounding; inputs: value, multiple
    SC_OP_LERP,            // inputs: alpha, first, second
    SC_OP_CLAMP,           // numbers: low, high
    SC_OP_RANGE_CHOICE,    // numbers: low, high; inputs: chooser, inside, outside
    SC_OP_INTERVAL_SELECT, // numbers: n thresholds; inputs: chooser, then n + 1 functions
    SC_OP_SPLINE,          // inputs: every coordinate that the spline uses
    SC_OP_FLAT_CACHE,
    SC_OP_SLICE,            // numbers: axis, coordinate
    SC_OP_INTERPOLATED,     // numbers: the cells' width and height, or none for the noise settings'
                            // cells
    SC_OP_FIND_TOP_SURFACE, // numbers: lower bound, step; inputs: density, upper bound
} sc_density_op;

// The numbers of a gradient. An axis is 0 for x, 1 for y and 2 for z, and the slope is by the
// block.
typedef enum {
    SC_GRADIENT_AXIS,
    SC_GRADIENT_TILING,
    SC_GRADIENT_FROM,
    SC_GRADIENT_TO,
    SC_GRADIENT_FROM_VALUE,
    SC_GRADIENT_SLOPE,
    SC_GRADIENT_NUMBERS,
} sc_gradient_number;

// What a gradient does beyond its two ends.
typedef enum { SC_CLAMP_TO_EDGE, SC_REPEAT, SC_MIRRORED_REPEAT } sc_tiling;

// How distance_to_point measures.
typedef enum { SC_EUCLIDEAN, SC_EUCLIDEAN_SQUARED, SC_MANHATTAN, SC_CHEBYSHEV } sc_distance_metric;

// The four functions that round to a multiple.
typedef enum { SC_ROUND_DOWN, SC_ROUND_NEAREST, SC_ROUND_UP, SC_ROUND_TO_ZERO } sc_rounding;

// Flags that a node has of itself or takes over from its inputs.
typedef enum {
    SC_VARIES_WITH_Y = 1 << 0, // Its value may differ within a column.
    SC_INTERPOLATES = 1 << 1,  // It is, or reads, an `interpolated` node.
    // Even on the quart grid, its value depends on which chunk is being generated.
    SC_VARIES_WITH_CHUNK = 1 << 2,
    // In the game its value depends on what was computed before. Such a function is refused.
    SC_VARIES_WITH_HISTORY = 1 << 3,
    // It is, or reads, the beardifier. That is a constant 0 in the graph, and the noise step adds
    // it.
    SC_READS_BEARDIFIER = 1 << 4,
} sc_density_trait;

// A range of values, with both ends included.
typedef struct {
    double low, high;
} sc_bounds;

// One node of the graph: the game's DensityFunction.
typedef struct sc_density {
    sc_density_op op;
    int32_t index; // Its place in the graph's list of nodes.
    int32_t input_count, number_count;
    const struct sc_density *const *inputs;
    const double *numbers;
    const void *source; // The noise, lattice or spline that the op reads.
    unsigned traits;    // A set of sc_density_trait.
    // The game's minValue and maxValue, mistakes included, since they decide what it skips. In
    // single precision they are true bounds.
    sc_bounds bounds;
    // For a noise without shifts, a magnitude that it never exceeds. It is infinite for the rest.
    double max_magnitude;
    bool is_single; // Whether each step is rounded to a float. It is the same for a whole graph.
    bool is_cheap;  // Whether it samples noise no more than once for each column.
    int32_t interpolator; // For an `interpolated` node, its number among those of the graph.
} sc_density;

// Returns whether a node depends on nothing but its inputs at the same point.
static inline bool sc_is_arithmetic(const sc_density *node) {
    return node->op >= SC_OP_ADD && node->op <= SC_OP_SPLINE;
}

// The node that a piece of JSON compiled to. It is NULL while that JSON is being compiled, which is
// how a function that uses itself is found.
typedef struct {
    const cJSON *json;
    const sc_density *node;
} sc_compiled_density;

// All the nodes of one dimension. They live in the noise library's arena.
typedef struct {
    sc_noise_library *noises;
    SC_LIST(const sc_density *) nodes;
    int32_t interpolator_count;
    GHashTable *shared;    // The set of nodes, compared by what they compute.
    GHashTable *compiled;  // A set of sc_compiled_density, compared by `json`.
    bool is_single;        // Whether it is computed in single precision.
    bool has_end_islands;  // Whether any node is SC_OP_END_ISLANDS.
    bool names_beardifier; // Whether the beardifier is used in a way that is not supported.
} sc_density_graph;

// Starts an empty graph.
sc_density_graph sc_density_graph_open(sc_noise_library *noises);

// Frees the graph's hash tables. The nodes last as long as the arena.
void sc_density_graph_close(sc_density_graph *graph);

// Returns the graph's node that computes the same as `wanted`, adding one if there is none. The
// caller sets only the op, inputs, numbers and source, and the two arrays are copied.
const sc_density *sc_density_add(sc_density_graph *graph, sc_density wanted);

// Returns the graph's node for a constant.
const sc_density *sc_density_constant(sc_density_graph *graph, double value);

// Compiles a density function. `field` is a number, an identifier or an object. A failure is
// recorded in the document's error, and still gives a node.
const sc_density *sc_doc_density(sc_density_graph *graph, const sc_doc *doc, const cJSON *field);
