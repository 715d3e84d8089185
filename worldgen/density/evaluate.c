// Computes the nodes of a density graph for a batch. It is compiled once per instruction set.
//
// Arithmetic runs over every lane, whether it was asked for or not: a lane whose inputs are done
// gets the same value again, and nobody reads the others. Noise and splines, which cost more, run
// only for the lanes that ask. Every operation that rounds is the game's, in the game's order.
//
// Values are held as doubles in both precisions. In single precision NARROW rounds each step.
#include "worldgen/density/bounds.h"

#include "worldgen/density/interpolation.h"
#include "worldgen/density/pointwise.h"
#include "worldgen/noise/lanes.h"

#define evaluate SC_TARGETED(sc_evaluate)
#define NARROW(value) sc_narrow_lanes(value, is_single)
#define EACH_VECTOR(i, batch)                                                                      \
    for (int32_t i = 0, end_ = (batch)->points.count; (i) < end_; (i) += SC_WIDTH)

// find_top_surface starts no higher than this, whatever its upper bound, so that it ends soon.
enum { HIGHEST_SURFACE_Y = 1 << 16 };

sc_lane_mask SC_TARGETED(sc_lanes_above)(const sc_batch *batch, const double *values,
                                         double level) {
    sc_lane_mask found = 0;
    EACH_VECTOR (i, batch) {
        found |= sc_bits_between(-SC_READ(values, i), -INFINITY, -level) << i;
    }
    return found;
}

// The lanes, among `among`, whose value is at least `low` and below `high`.
static sc_lane_mask lanes_between(const sc_batch *batch, sc_lane_mask among, const double *values,
                                  double low, double high) {
    sc_lane_mask found = 0;
    EACH_VECTOR (i, batch) {
        found |= sc_bits_between(SC_READ(values, i), low, high) << i;
    }
    return found & among;
}

// Bounding a cheap node would cost as much as computing it, so only the others are bounded.
static sc_bounds bounds_if_pruned(sc_batch *batch, const sc_density *node) {
    return batch->is_pruned && !node->is_cheap ? sc_batch_bounds(batch, node) : SC_UNBOUNDED;
}

static void copy_lanes(const sc_batch *batch, const double *values, double *out) {
    EACH_VECTOR (i, batch) {
        SC_AT(out, i) = SC_READ(values, i);
    }
}

// Java's Math.min: -0 is less than +0, and the result is NaN if either value is.
static inline sc_doubles min_lanes(sc_doubles a, sc_doubles b) {
    return SC_SELECT((a < b) | ~(a == a), a,
                     SC_SELECT(a == b, (sc_doubles)((sc_words)a | (sc_words)b), b));
}

static inline sc_doubles clamp_lanes(sc_doubles value, double low, double high) {
    return SC_SELECT(value < low, sc_splat(low), min_lanes(value, sc_splat(high)));
}

static inline sc_doubles squeeze_lanes(sc_doubles value, bool is_single) {
    sc_doubles clamped = clamp_lanes(value, -1, 1);
    return clamped / 2.0 - NARROW(NARROW(NARROW(clamped * clamped) * clamped) / 24.0);
}

// The body of a `case`: a loop that sets `out` to an expression of the inputs `a` and `b`, and then
// a break. Each case has a loop of its own so that the switch is not inside the loop.
#define EACH_RESULT(expression)                                                                    \
    EACH_VECTOR (i, batch) {                                                                       \
        __attribute__((unused)) sc_doubles a = SC_READ(first, i), b = SC_READ(second, i);          \
        SC_AT(out, i) = NARROW(expression);                                                        \
    }                                                                                              \
    break

static void map_one(sc_batch *batch, const sc_density *node, sc_lane_mask lanes, double *out) {
    const double *first = evaluate(batch, node->inputs[0], lanes), *second = first;
    bool is_single = node->is_single;
    switch (node->op) {
    case SC_OP_ABS: EACH_RESULT((sc_doubles)((sc_words)a & ~SC_SIGN_BIT));
    case SC_OP_SQUARE: EACH_RESULT(a * a);
    case SC_OP_CUBE: EACH_RESULT(NARROW(a * a) * a);
    case SC_OP_HALF_NEGATIVE: EACH_RESULT(SC_SELECT(a > 0.0, a, a * 0.5));
    case SC_OP_QUARTER_NEGATIVE: EACH_RESULT(SC_SELECT(a > 0.0, a, a * 0.25));
    case SC_OP_INVERT: EACH_RESULT(1.0 / a);
    default: EACH_RESULT(squeeze_lanes(a, is_single));
    }
}

static void clamp(sc_batch *batch, const sc_density *node, sc_lane_mask lanes, double *out) {
    double low = node->numbers[0], high = node->numbers[1];
    sc_bounds known = bounds_if_pruned(batch, node->inputs[0]);
    // If every lane is beyond the same end of the range, the input need not be computed.
    bool is_settled = known.high < low || known.low > MAX(low, high);
    const double *in = evaluate(batch, node->inputs[0], is_settled ? 0 : lanes);
    EACH_VECTOR (i, batch) {
        SC_AT(out, i) = clamp_lanes(is_settled ? sc_splat(known.low) : SC_READ(in, i), low, high);
    }
}

// Bounds the second input of a minimum or a maximum. Where the first input is beyond these, it is
// the result.
static sc_bounds bounds_of_second(sc_batch *batch, const sc_density *node) {
    sc_bounds declared = node->inputs[1]->bounds;
    if (!batch->is_pruned || (node->op != SC_OP_MIN && node->op != SC_OP_MAX))
        return declared;
    sc_bounds known = bounds_if_pruned(batch, node->inputs[1]);
    return (sc_bounds){MAX(known.low, declared.low), MIN(known.high, declared.high)};
}

// The game does not compute the second input where the first settles the result. The ranges here
// exclude their upper end, so the one up to 0x1p-1074, the least double, holds only zero.
static sc_lane_mask lanes_needing_second(const sc_batch *batch, sc_density_op op, sc_bounds second,
                                         sc_lane_mask lanes, const double *first) {
    switch (op) {
    case SC_OP_DIV:
    case SC_OP_MUL: return lanes & ~lanes_between(batch, lanes, first, 0, 0x1p-1074);
    case SC_OP_MIN: return lanes & ~lanes_between(batch, lanes, first, -INFINITY, second.low);
    case SC_OP_MAX:
        return lanes &
               ~lanes_between(batch, lanes, first, nextafter(second.high, INFINITY), INFINITY);
    default: return lanes;
    }
}

static void combine_two(sc_batch *batch, const sc_density *node, sc_lane_mask lanes, double *out) {
    const double *first = evaluate(batch, node->inputs[0], lanes);
    sc_bounds bounds = bounds_of_second(batch, node);
    const double *second = evaluate(batch, node->inputs[1],
                                    lanes_needing_second(batch, node->op, bounds, lanes, first));
    bool is_single = node->is_single;
    switch (node->op) {
    case SC_OP_ADD: EACH_RESULT(a + b);
    case SC_OP_MUL_CONSTANT: EACH_RESULT(a * b);
    case SC_OP_MUL: EACH_RESULT(SC_SELECT(a == 0.0, sc_splat(0), a * b));
    case SC_OP_DIV: EACH_RESULT(SC_SELECT(a == 0.0, sc_splat(0), a / b));
    case SC_OP_MIN: EACH_RESULT(SC_SELECT(a < bounds.low, a, min_lanes(a, b)));
    default: EACH_RESULT(SC_SELECT(a > bounds.high, a, -min_lanes(-a, -b)));
    }
}

// y_clamped_gradient: a straight line from one value to another between two heights.
static void y_clamped_gradient(const sc_batch *batch, const double *numbers, double *out) {
    sc_doubles from = sc_splat(numbers[2]), to = sc_splat(numbers[3]);
    EACH_VECTOR (i, batch) {
        sc_doubles part = (SC_READ(batch->points.y, i) - numbers[0]) / (numbers[1] - numbers[0]);
        SC_AT(out, i) =
            SC_SELECT(part < 0.0, from, SC_SELECT(part > 1.0, to, sc_lerp_lanes(part, from, to)));
    }
}

static double *axis_of(sc_points *points, double axis) {
    double *axes[] = {points->x, points->y, points->z};
    return axes[(int)axis];
}

// Only the gradient that is clamped is common enough for vector code.
static void gradient(sc_batch *batch, const sc_density *node, double *out) {
    const double *numbers = node->numbers,
                 *coordinates = axis_of(&batch->points, numbers[SC_GRADIENT_AXIS]);
    if (numbers[SC_GRADIENT_TILING] != SC_CLAMP_TO_EDGE) {
        for (int32_t lane = 0; lane < batch->points.count; lane++)
            out[lane] = sc_gradient_value(node, (int32_t)coordinates[lane]);
        return;
    }
    const bool is_single = true;
    double from = numbers[SC_GRADIENT_FROM], to = numbers[SC_GRADIENT_TO],
           slope = numbers[SC_GRADIENT_SLOPE], first = numbers[SC_GRADIENT_FROM_VALUE];
    sc_doubles low = sc_splat(MIN(from, to)), high = sc_splat(MAX(from, to));
    EACH_VECTOR (i, batch) {
        sc_doubles at = SC_READ(coordinates, i);
        at = SC_SELECT(at < low, low, SC_SELECT(at > high, high, at));
        SC_AT(out, i) = NARROW(first + NARROW(NARROW(at - from) * slope));
    }
}

// Where alpha is 0 or 1 the result is one of the inputs as it is, and the other is not computed.
static void lerp(sc_batch *batch, const sc_density *node, sc_lane_mask lanes, double *out) {
    const double *alpha = evaluate(batch, node->inputs[0], lanes);
    sc_lane_mask zeros = lanes_between(batch, lanes, alpha, 0, 0x1p-1074),
                 ones = lanes_between(batch, lanes, alpha, 1, 1 + 0x1p-52);
    const double *first = evaluate(batch, node->inputs[1], lanes & ~ones),
                 *second = evaluate(batch, node->inputs[2], lanes & ~zeros);
    // This is the usual case, between the slides at the bottom and the top of the terrain.
    if (ones == sc_first_lanes(batch->points.count)) {
        copy_lanes(batch, second, out);
        return;
    }
    bool is_single = node->is_single;
    EACH_VECTOR (i, batch) {
        sc_doubles part = SC_READ(alpha, i), a = SC_READ(first, i), b = SC_READ(second, i);
        sc_doubles between = NARROW(a + NARROW(part * NARROW(b - a)));
        SC_AT(out, i) = SC_SELECT(part == 0.0, a, SC_SELECT(part == 1.0, b, between));
    }
}

static void pointwise(sc_batch *batch, const sc_density *node, sc_lane_mask lanes, double *out) {
    const double *first = evaluate(batch, node->inputs[0], lanes),
                 *second = evaluate(batch, node->inputs[node->input_count - 1], lanes);
    SC_EACH_BIT (lane, lanes) {
        out[lane] = sc_pointwise_value(node, (float)first[lane], (float)second[lane]);
    }
}

static void range_choice(sc_batch *batch, const sc_density *node, sc_lane_mask lanes, double *out) {
    double low = node->numbers[0], high = node->numbers[1];
    sc_bounds known = bounds_if_pruned(batch, node->inputs[0]);
    // If the bounds show that every lane takes one branch, the chooser need not be computed.
    bool is_outside = known.high < low || known.low >= high;
    if (is_outside || (known.low >= low && known.high < high)) {
        copy_lanes(batch, evaluate(batch, node->inputs[is_outside ? 2 : 1], lanes), out);
        return;
    }
    const double *chooser = evaluate(batch, node->inputs[0], lanes);
    sc_lane_mask within = lanes_between(batch, lanes, chooser, low, high);
    const double *inside = evaluate(batch, node->inputs[1], within),
                 *outside = evaluate(batch, node->inputs[2], lanes & ~within);
    EACH_VECTOR (i, batch) {
        SC_AT(out, i) = SC_SELECT((SC_READ(chooser, i) >= low) & (SC_READ(chooser, i) < high),
                                  SC_READ(inside, i), SC_READ(outside, i));
    }
}

// Each lane takes the function of the first threshold that its chooser is below, or else the last.
static void interval_select(sc_batch *batch, const sc_density *node, sc_lane_mask lanes,
                            double *out) {
    const double *chooser = evaluate(batch, node->inputs[0], lanes);
    for (int32_t i = 0; i <= node->number_count; i++) {
        sc_lane_mask chosen = lanes;
        if (i < node->number_count)
            chosen = lanes_between(batch, lanes, chooser, -INFINITY, node->numbers[i]);
        const double *values = evaluate(batch, node->inputs[i + 1], chosen);
        SC_EACH_BIT (lane, chosen) {
            out[lane] = values[lane];
        }
        lanes &= ~chosen;
    }
}

static bool is_shift(const sc_density *node) {
    return node->op >= SC_OP_SHIFT && node->op <= SC_OP_SHIFT_B;
}

// The three shift functions sample their noise at a quarter of the block's coordinates.
static double xz_scale_of(const sc_density *node) {
    if (node->op == SC_OP_NOISE)
        return node->numbers[0];
    return is_shift(node) ? 0.25 : 1;
}

static double y_scale_of(const sc_density *node) {
    if (node->op == SC_OP_NOISE)
        return node->numbers[1];
    return node->op == SC_OP_SHIFT_A ? 0 : xz_scale_of(node);
}

// Works out where each lane samples a node's noise. shift_a samples at (x, 0, z), shift_b at
// (z, x, 0), and shifted_noise adds its three inputs after scaling.
static void noise_points(sc_batch *batch, const sc_density *node, sc_lane_mask lanes,
                         sc_noise_scale scale, sc_points *points) {
    double xz_scale = scale.xz, y_scale = scale.y;
    EACH_VECTOR (i, batch) {
        sc_doubles x = SC_READ(batch->points.x, i) * xz_scale,
                   z = SC_READ(batch->points.z, i) * xz_scale;
        sc_doubles y = SC_READ(batch->points.y, i) * y_scale;
        if (node->op == SC_OP_SHIFT_B) {
            y = x;
            x = z;
            z = sc_splat(0);
        } else if (node->op == SC_OP_DIVIDED_NOISE) {
            x /= node->numbers[0];
            y /= node->numbers[0];
            z /= node->numbers[0];
        }
        SC_AT(points->x, i) = x;
        SC_AT(points->y, i) = y;
        SC_AT(points->z, i) = z;
    }
    double *axes[] = {points->x, points->y, points->z};
    for (int32_t axis = 0; axis < MIN(node->input_count, 3); axis++) {
        const double *shift = evaluate(batch, node->inputs[axis], lanes);
        EACH_VECTOR (i, batch) {
            SC_AT(axes[axis], i) += SC_READ(shift, i);
        }
    }
}

// Unless every lane asks, the points of those that do are packed together for the kernel, and the
// values are spread out again afterwards.
static void noise(sc_batch *batch, const sc_density *node, sc_lane_mask lanes, double *out) {
    sc_points points;
    sc_noise_scale scale = {xz_scale_of(node), y_scale_of(node)};
    bool in_volume = node->is_single && batch->volume_min_y != SC_NO_VOLUME &&
                     node->op == SC_OP_NOISE && node->input_count == 0;
    noise_points(batch, node, lanes, in_volume ? (sc_noise_scale){1, 1} : scale, &points);
    bool whole = lanes == sc_first_lanes(batch->points.count);
    int32_t count = whole ? batch->points.count : 0;
    SC_EACH_BIT (lane, whole ? 0 : lanes) {
        points.x[count] = points.x[lane];
        points.y[count] = points.y[lane];
        points.z[count++] = points.z[lane];
    }
    points.count = count;
    _Alignas(64) double packed[SC_LANES];
    double *values = whole ? out : packed;
    if (node->op == SC_OP_BLENDED_NOISE)
        SC_TARGETED(sc_noise_kernel).blended(node->source, &points, values);
    else if (in_volume)
        SC_TARGETED(sc_noise_kernel).in_volume(node->source, &points, scale, values);
    else
        SC_TARGETED(sc_noise_kernel).noise(node->source, &points, values);
    for (int32_t i = 0; is_shift(node) && i < count; i += SC_WIDTH)
        SC_AT(values, i) *= 4.0;
    SC_EACH_BIT (lane, whole ? 0 : lanes) {
        out[lane] = *values++;
    }
}

static void spline(sc_batch *batch, const sc_density *node, sc_lane_mask lanes, double *out) {
    for (int32_t i = 0; i < node->input_count; i++)
        evaluate(batch, node->inputs[i], lanes);
    SC_EACH_BIT (lane, lanes) {
        out[lane] = sc_spline_value(node->source, batch->inputs, lane);
    }
}

// Returns where flat_cache reads its argument. The game's NoiseChunk caches 5 by 5 quart columns (a
// quart is 4 blocks), each computed at its lowest corner and y = 0. Elsewhere it caches nothing.
static sc_pos flattened(const sc_batch *batch, sc_pos pos) {
    if (!batch->chunk)
        return pos;
    bool near = (uint32_t)(pos.x - batch->chunk->x * 16) < 20 &&
                (uint32_t)(pos.z - batch->chunk->z * 16) < 20;
    return near ? (sc_pos){pos.x & ~3, 0, pos.z & ~3} : pos;
}

static void flat_cache(sc_batch *batch, const sc_density *node, sc_lane_mask lanes, double *out) {
    sc_batch *flat = sc_batch_borrow(batch);
    sc_batch_start(flat, batch->chunk);
    // If no point moves in a way that matters, this batch's own values will do. They never do
    // inside a cell, because the game does not interpolate beneath a flat_cache.
    bool moved = batch->cell != NULL;
    for (int32_t lane = 0; lane < batch->points.count; lane++) {
        sc_pos pos = sc_batch_point(batch, (size_t)lane), read = flattened(batch, pos);
        moved |= read.x != pos.x || read.z != pos.z ||
                 (read.y != pos.y && (node->traits & SC_VARIES_WITH_Y));
        sc_batch_add(flat, read);
    }
    const double *values = evaluate(moved ? flat : batch, node->inputs[0], lanes);
    SC_EACH_BIT (lane, lanes) {
        out[lane] = values[lane];
    }
    sc_batch_give_back(batch, flat);
}

// Reads the input with one coordinate fixed.
static void slice(sc_batch *batch, const sc_density *node, sc_lane_mask lanes, double *out) {
    sc_batch *moved = sc_batch_borrow(batch);
    sc_batch_start(moved, batch->chunk);
    moved->points = batch->points;
    moved->volume_min_y = batch->volume_min_y;
    double *fixed = axis_of(&moved->points, node->numbers[0]);
    for (int lane = 0; lane < SC_LANES; lane++)
        fixed[lane] = node->numbers[1];
    if (fixed == moved->points.y && batch->volume_min_y != SC_NO_VOLUME)
        moved->volume_min_y = (int32_t)node->numbers[1];
    const double *values = evaluate(moved, node->inputs[0], lanes);
    SC_EACH_BIT (lane, lanes) {
        out[lane] = values[lane];
    }
    sc_batch_give_back(batch, moved);
}

static void interpolated(sc_batch *batch, const sc_density *node, sc_lane_mask lanes, double *out) {
    const sc_cell_view *cell = batch->cell;
    if (cell && sc_has_cells(node, cell->width, cell->height))
        SC_TARGETED(sc_blend_cell)(cell, node, out);
    else if (node->number_count > 0)
        sc_interpolate_anywhere(batch, node, lanes, out);
    else
        copy_lanes(batch, evaluate(batch, node->inputs[0], lanes), out);
}

// find_top_surface: each lane steps down its own column, from the upper bound rounded down to a
// whole step, until the density is above 0. If it never is, the result is the lower bound.
static void find_top_surface(sc_batch *batch, const sc_density *node, sc_lane_mask lanes,
                             double *out) {
    double lowest = node->numbers[0], step = node->numbers[1];
    const double *upper = evaluate(batch, node->inputs[1], lanes);
    sc_batch *probe = sc_batch_borrow(batch);
    sc_lane_mask searching = 0;
    sc_points points = batch->points;
    SC_EACH_BIT (lane, lanes) {
        out[lane] = lowest;
        points.y[lane] =
            sc_floor(sc_narrow(sc_min(upper[lane], HIGHEST_SURFACE_Y) / step, node->is_single)) *
            step;
        points.y[lane] = MAX(points.y[lane], lowest);
        searching |= (sc_lane_mask)(points.y[lane] > lowest) << lane;
    }
    for (int lane = 0; lane < SC_LANES; lane++)
        probe->column_of[lane] = (uint8_t)lane;
    while (searching) {
        sc_batch_start(probe, batch->chunk);
        probe->points = points;
        probe->columns = batch->cell ? NULL : batch;
        const double *density = evaluate(probe, node->inputs[0], searching);
        SC_EACH_BIT (lane, searching) {
            if (density[lane] > 0)
                out[lane] = points.y[lane];
            points.y[lane] -= step;
            if (density[lane] > 0 || points.y[lane] < lowest)
                searching &= ~(1ULL << lane);
        }
    }
    sc_batch_give_back(batch, probe);
}

// Copies a node that does not vary with y from the batch of columns, for all lanes at once.
static void from_columns(sc_batch *batch, const sc_density *node, double *out) {
    const double *values = sc_batch_values(batch->columns, node);
    for (int32_t lane = 0; lane < batch->points.count; lane++)
        out[lane] = values[batch->column_of[lane]];
}

static void compute(sc_batch *batch, const sc_density *node, sc_lane_mask lanes, double *out) {
    switch (node->op) {
    case SC_OP_Y_CLAMPED_GRADIENT: y_clamped_gradient(batch, node->numbers, out); break;
    case SC_OP_GRADIENT: gradient(batch, node, out); break;
    case SC_OP_DISTANCE:
        SC_EACH_BIT (lane, lanes) {
            out[lane] = sc_distance_value(node, sc_batch_point(batch, lane));
        }
        break;
    case SC_OP_NOISE:
    case SC_OP_DIVIDED_NOISE:
    case SC_OP_SHIFT:
    case SC_OP_SHIFT_A:
    case SC_OP_SHIFT_B:
    case SC_OP_BLENDED_NOISE: noise(batch, node, lanes, out); break;
    case SC_OP_END_ISLANDS:
        SC_EACH_BIT (lane, lanes) {
            out[lane] = sc_end_islands(node->source, batch->islands, sc_batch_point(batch, lane).x,
                                       sc_batch_point(batch, lane).z);
        }
        break;
    case SC_OP_ADD:
    case SC_OP_MUL_CONSTANT:
    case SC_OP_MUL:
    case SC_OP_DIV:
    case SC_OP_MIN:
    case SC_OP_MAX: combine_two(batch, node, lanes, out); break;
    case SC_OP_SQRT:
    case SC_OP_LOG:
    case SC_OP_SIGN:
    case SC_OP_POW:
    case SC_OP_ROUND: pointwise(batch, node, lanes, out); break;
    case SC_OP_LERP: lerp(batch, node, lanes, out); break;
    case SC_OP_SLICE: slice(batch, node, lanes, out); break;
    case SC_OP_CLAMP: clamp(batch, node, lanes, out); break;
    case SC_OP_RANGE_CHOICE: range_choice(batch, node, lanes, out); break;
    case SC_OP_INTERVAL_SELECT: interval_select(batch, node, lanes, out); break;
    case SC_OP_SPLINE: spline(batch, node, lanes, out); break;
    case SC_OP_FLAT_CACHE: flat_cache(batch, node, lanes, out); break;
    case SC_OP_INTERPOLATED: interpolated(batch, node, lanes, out); break;
    case SC_OP_FIND_TOP_SURFACE: find_top_surface(batch, node, lanes, out); break;
    default: map_one(batch, node, lanes, out);
    }
}

const double *evaluate(sc_batch *batch, const sc_density *node, sc_lane_mask lanes) {
    double *out = batch->values[node->index];
    if (node->op == SC_OP_CONSTANT)
        return out;
    __auto_type progress = &batch->progress[node->index];
    sc_lane_mask done = progress->epoch == batch->epoch ? progress->done : 0;
    if (!(lanes & ~done))
        return out;
    if (batch->columns && !(node->traits & SC_VARIES_WITH_Y)) {
        from_columns(batch, node, out);
        lanes = UINT64_MAX;
    } else {
        compute(batch, node, lanes & ~done, out);
    }
    progress->epoch = batch->epoch;
    progress->done = done | lanes;
    return out;
}
