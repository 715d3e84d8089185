#include "worldgen/density/graph.h"

#include "sim/data/game/terrain_changes.h"
#include "worldgen/density/bounds.h"

#include <string.h>

static size_t input_bytes(const sc_density *node) {
    return (size_t)node->input_count * sizeof(void *);
}

static size_t number_bytes(const sc_density *node) {
    return (size_t)node->number_count * sizeof(double);
}

static guint hash_node(gconstpointer key) {
    const sc_density *node = key;
    guint hash = node->op;
    for (int32_t i = 0; i < node->input_count; i++)
        hash = hash * 31 + (guint)node->inputs[i]->index;
    for (int32_t i = 0; i < node->number_count; i++)
        hash = hash * 31 + (guint)sc_to_long(node->numbers[i] * 65536);
    return hash;
}

static gboolean same_node(gconstpointer first, gconstpointer second) {
    const sc_density *a = first, *b = second;
    return a->op == b->op && a->source == b->source && a->traits == b->traits &&
           a->input_count == b->input_count && a->number_count == b->number_count &&
           (a->input_count == 0 || memcmp(a->inputs, b->inputs, input_bytes(a)) == 0) &&
           (a->number_count == 0 || memcmp(a->numbers, b->numbers, number_bytes(a)) == 0);
}

static guint hash_compiled(gconstpointer key) {
    const sc_compiled_density *entry = key;
    return g_direct_hash(entry->json);
}

static gboolean same_compiled(gconstpointer first, gconstpointer second) {
    const sc_compiled_density *a = first, *b = second;
    return a->json == b->json;
}

sc_density_graph sc_density_graph_open(sc_noise_library *noises) {
    return (sc_density_graph){
        .noises = noises,
        .is_single = sc_game_has(sc_packs_game(noises->packs), SC_SINGLE_PRECISION_DENSITY),
        .shared = g_hash_table_new(hash_node, same_node),
        .compiled = g_hash_table_new(hash_compiled, same_compiled)};
}

void sc_density_graph_close(sc_density_graph *graph) {
    g_hash_table_unref(graph->shared);
    g_hash_table_unref(graph->compiled);
}

// The game's rule, which is not true interval arithmetic when the two signs differ.
static sc_bounds product_bounds(sc_bounds a, sc_bounds b) {
    if (a.low > 0 && b.low > 0)
        return (sc_bounds){a.low * b.low, a.high * b.high};
    if (a.high < 0 && b.high < 0)
        return (sc_bounds){a.high * b.high, a.low * b.low};
    return (sc_bounds){sc_min(a.low * b.high, a.high * b.low),
                       sc_max(a.low * b.low, a.high * b.high)};
}

static double scale_negative(double value, double factor) {
    return value > 0 ? value : value * factor;
}

static double squeeze(double value) {
    double clamped = sc_clamp(value, -1, 1);
    return clamped / 2.0 - clamped * clamped * clamped / 24.0;
}

static sc_bounds branch_bounds(const sc_density *node) {
    sc_bounds all = node->inputs[1]->bounds;
    for (int32_t i = 2; i < node->input_count; i++)
        all = (sc_bounds){sc_min(all.low, node->inputs[i]->bounds.low),
                          sc_max(all.high, node->inputs[i]->bounds.high)};
    return all;
}

static sc_bounds within(double size) {
    return (sc_bounds){-size, size};
}

// The bounds that the game declares for a function. It skips the second input of a minimum or a
// maximum by them, so a wrong bound changes terrain and must not be corrected.
static sc_bounds declared_bounds(const sc_density *node) {
    sc_bounds a = node->input_count > 0 ? node->inputs[0]->bounds : within(0);
    sc_bounds b = node->input_count > 1 ? node->inputs[1]->bounds : within(0);
    const double *numbers = node->numbers;
    switch (node->op) {
    case SC_OP_CONSTANT: return (sc_bounds){numbers[0], numbers[0]};
    case SC_OP_Y_CLAMPED_GRADIENT:
        return (sc_bounds){sc_min(numbers[2], numbers[3]), sc_max(numbers[2], numbers[3])};
    case SC_OP_DIVIDED_NOISE:
    case SC_OP_NOISE: return within(((const sc_normal_noise *)node->source)->max_value);
    case SC_OP_SHIFT:
    case SC_OP_SHIFT_A:
    case SC_OP_SHIFT_B: return within(((const sc_normal_noise *)node->source)->max_value * 4.0);
    case SC_OP_BLENDED_NOISE: return within(((const sc_blended_noise *)node->source)->max_value);
    // An island's height is from -100 to 80, and the function is (height - 8) / 128.
    case SC_OP_END_ISLANDS: return (sc_bounds){-0.84375, 0.5625};
    case SC_OP_ADD: return (sc_bounds){a.low + b.low, a.high + b.high};
    case SC_OP_MUL_CONSTANT:
    case SC_OP_MUL: return product_bounds(a, b);
    case SC_OP_MIN: return (sc_bounds){sc_min(a.low, b.low), sc_min(a.high, b.high)};
    case SC_OP_MAX: return (sc_bounds){sc_max(a.low, b.low), sc_max(a.high, b.high)};
    case SC_OP_ABS: return (sc_bounds){sc_max(0, a.low), sc_max(fabs(a.low), fabs(a.high))};
    // The game does not square the lower bound.
    case SC_OP_SQUARE: return (sc_bounds){sc_max(0, a.low), sc_max(a.low * a.low, a.high * a.high)};
    case SC_OP_CUBE: return (sc_bounds){a.low * a.low * a.low, a.high * a.high * a.high};
    case SC_OP_HALF_NEGATIVE:
        return (sc_bounds){scale_negative(a.low, 0.5), scale_negative(a.high, 0.5)};
    case SC_OP_QUARTER_NEGATIVE:
        return (sc_bounds){scale_negative(a.low, 0.25), scale_negative(a.high, 0.25)};
    case SC_OP_INVERT:
        return a.low < 0 && a.high > 0 ? within(INFINITY) : (sc_bounds){1.0 / a.high, 1.0 / a.low};
    case SC_OP_SQUEEZE: return (sc_bounds){squeeze(a.low), squeeze(a.high)};
    case SC_OP_CLAMP: return (sc_bounds){numbers[0], numbers[1]};
    case SC_OP_RANGE_CHOICE:
    case SC_OP_INTERVAL_SELECT: return branch_bounds(node);
    case SC_OP_FLAT_CACHE:
    case SC_OP_INTERPOLATED: return a;
    case SC_OP_FIND_TOP_SURFACE: return (sc_bounds){numbers[0], sc_max(numbers[0], b.high)};
    // A spline is left unbounded. That is wider than in the game, and only means that less is
    // skipped. The other ops that come here exist only in single precision.
    default: return within(INFINITY);
    }
}

static sc_bounds known_bounds(void *context, const sc_density *input) {
    return input->bounds;
}

// In single precision the game skips only what cannot change a value, so any true bounds will do.
//
// Unverified: the game takes a noise to stay within six of its deviations, and simctl does not.
static sc_bounds true_bounds(const sc_density *node) {
    if (node->op == SC_OP_CONSTANT)
        return declared_bounds(node);
    if (node->input_count == 0)
        return within(node->max_magnitude);
    sc_bounds bounds = sc_bounds_through(node, node->inputs[0]->bounds, known_bounds, NULL);
    return sc_is_bounded(bounds) ? bounds : SC_UNBOUNDED;
}

static unsigned traits_of(const sc_density *node) {
    unsigned traits = node->traits;
    for (int32_t i = 0; i < node->input_count; i++)
        traits |= node->inputs[i]->traits;
    switch (node->op) {
    case SC_OP_Y_CLAMPED_GRADIENT:
    case SC_OP_DISTANCE:
    case SC_OP_DIVIDED_NOISE:
    case SC_OP_SHIFT:
    case SC_OP_BLENDED_NOISE: return traits | SC_VARIES_WITH_Y;
    case SC_OP_NOISE: return node->numbers[1] != 0 ? traits | SC_VARIES_WITH_Y : traits;
    case SC_OP_GRADIENT: return node->numbers[SC_GRADIENT_AXIS] == 1 ? SC_VARIES_WITH_Y : 0;
    case SC_OP_SLICE:
        return traits & ~(SC_INTERPOLATES | (node->numbers[0] == 1 ? SC_VARIES_WITH_Y : 0));
    case SC_OP_INTERPOLATED:
        // With the noise settings' cells, one `interpolated` inside another reads stale values.
        if (node->number_count == 0 && (traits & SC_INTERPOLATES))
            return traits | SC_VARIES_WITH_HISTORY;
        return traits | SC_INTERPOLATES;
    case SC_OP_FLAT_CACHE:
        // It reads at y = 0 near the chunk that is being generated, but at the true y elsewhere.
        return traits & SC_VARIES_WITH_Y ? SC_VARIES_WITH_Y | SC_VARIES_WITH_CHUNK : 0;
    case SC_OP_FIND_TOP_SURFACE:
        // The search chooses the heights at which the density is read, and does not interpolate.
        return (node->inputs[0]->traits & ~(SC_VARIES_WITH_Y | SC_INTERPOLATES)) |
               node->inputs[1]->traits;
    default: return traits;
    }
}

static double max_magnitude_of(const sc_density *node) {
    if (node->op == SC_OP_BLENDED_NOISE)
        return sc_blended_noise_max_magnitude(node->source);
    if (node->op == SC_OP_DIVIDED_NOISE)
        return sc_noise_max_magnitude(node->source);
    // A shift or a huge scale could make the coordinates overflow or be NaN, and then no bound
    // holds.
    bool is_plain = node->op == SC_OP_NOISE && node->input_count == 0 &&
                    fabs(node->numbers[0]) + fabs(node->numbers[1]) < 1e6;
    return is_plain ? sc_noise_max_magnitude(node->source) : INFINITY;
}

static bool is_cheap(const sc_density *node) {
    bool cheap = (node->op >= SC_OP_Y_CLAMPED_GRADIENT && node->op <= SC_OP_DISTANCE) ||
                 sc_is_arithmetic(node);
    for (int32_t i = 0; i < node->input_count; i++)
        cheap &= node->inputs[i]->is_cheap;
    return cheap || !(node->traits & SC_VARIES_WITH_Y);
}

const sc_density *sc_density_add(sc_density_graph *graph, sc_density wanted) {
    wanted.traits = traits_of(&wanted);
    sc_density *node = g_hash_table_lookup(graph->shared, &wanted);
    if (node)
        return node;
    sc_arena *arena = graph->noises->arena;
    node = sc_arena_copy(arena, &wanted, sizeof wanted);
    if (node->input_count)
        node->inputs = sc_arena_copy(arena, wanted.inputs, input_bytes(node));
    if (node->number_count)
        node->numbers = sc_arena_copy(arena, wanted.numbers, number_bytes(node));
    node->index = (int32_t)graph->nodes.count;
    node->is_single = graph->is_single;
    node->max_magnitude = max_magnitude_of(node);
    node->bounds = node->is_single ? true_bounds(node) : declared_bounds(node);
    node->is_cheap = is_cheap(node);
    if (node->op == SC_OP_INTERPOLATED)
        node->interpolator = graph->interpolator_count++;
    SC_PUSH_IN(arena, graph->nodes, node);
    g_hash_table_add(graph->shared, node);
    return node;
}

const sc_density *sc_density_constant(sc_density_graph *graph, double value) {
    value = sc_narrow(value, graph->is_single);
    return sc_density_add(graph,
                          (sc_density){.op = SC_OP_CONSTANT, .numbers = &value, .number_count = 1});
}
