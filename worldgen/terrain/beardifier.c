// Burying fills the ground around a piece. A beard fills below its floor and clears above it.
#include "worldgen/terrain/beardifier.h"

#include "sim/base/java.h"
#include "worldgen/terrain/block_boxes.h"

enum {
    REACH = SC_BEARD_REACH,
    // The largest x² + y(y + 1) + z² of a beard, and the least x² + y² + z² that burying misses,
    // in half blocks.
    KERNEL_END = 3 * REACH * REACH - REACH + 1,
    BURY_END = REACH * REACH,
    LEVELS = 2 * REACH * REACH + 1, // values of x² + z²
    THIN_END = 2 * REACH * LEVELS,
};

typedef struct {
    sc_adaptation kind;
    sc_block_box core;  // distances are measured from it
    sc_block_box reach; // outside it there is no push
    int32_t ground_y;
    double weight;
} influence;

struct sc_beard {
    SC_LIST(influence) all;
    SC_LIST(const influence *) in_column, in_cell;
    float kernel[KERNEL_END + 1]; // all end with a zero, for whatever is out of reach
    double burial[BURY_END + 1];
    double thin[THIN_END + 1]; // the whole push of a floor or a junction, by y and then x² + z²
};

// e to the power of minus `sixty_fourths` / 64, to far better than a float's precision.
static double decay(int32_t sixty_fourths) {
    double step = 1, result = 1;
    for (int term = 10; term > 0; term--)
        step = 1 - step / (64.0 * term);
    for (; sixty_fourths; sixty_fourths >>= 1, step *= step)
        result *= sixty_fourths & 1 ? step : 1;
    return result;
}

static double slope_of(int32_t level_square, int32_t height) {
    double rise = height + 0.5;
    return -rise * sc_rough_inverse_root((level_square + rise * rise) / 2) / 2;
}

sc_beard *sc_beard_create(void) {
    sc_beard *beard = g_new0(sc_beard, 1);
    for (int32_t i = 0; i < KERNEL_END; i++)
        beard->kernel[i] = (float)decay(4 * i + 1);
    for (int32_t i = 0; i < BURY_END; i++)
        beard->burial[i] = sc_clamped_map(sqrt(i / 4.0), 0, 6, 1, 0);
    for (int32_t i = 0; i < THIN_END; i++) {
        int32_t y = i / LEVELS - REACH, level = i % LEVELS;
        beard->thin[i] = slope_of(level, y) * beard->kernel[level + y * (y + 1)];
    }
    return beard;
}

void sc_beard_free(sc_beard *beard) {
    g_free(beard->all.items);
    g_free(beard->in_column.items);
    g_free(beard->in_cell.items);
    g_free(beard);
}

void sc_beard_clear(sc_beard *beard) {
    beard->all.count = 0;
}

bool sc_beard_is_empty(const sc_beard *beard) {
    return beard->all.count == 0;
}

void sc_beard_add(sc_beard *beard, sc_adaptation kind, sc_block_box box, int32_t ground_y) {
    influence added = {kind, box, .ground_y = ground_y};
    added.weight = kind == SC_ADAPT_BURY ? 1 : kind == SC_ADAPT_JUNCTION ? 0.4 : 0.8;
    if (kind != SC_ADAPT_ENCAPSULATE)
        added.core.low.y = ground_y;
    if (kind != SC_ADAPT_ENCAPSULATE && kind != SC_ADAPT_BEARD_BOX)
        added.core.high.y = ground_y;
    // A floor may lie above its box, and then the two corners have crossed.
    added.reach = sc_block_box_grow(sc_block_box_between(added.core.low, added.core.high), REACH);
    SC_PUSH(beard->all, added);
}

void sc_beard_select_column(sc_beard *beard, sc_block_box column) {
    beard->in_column.count = 0;
    for (const influence *one = beard->all.items; one < beard->all.items + beard->all.count; one++)
        if (sc_block_boxes_intersect(one->reach, column))
            SC_PUSH(beard->in_column, one);
}

static int32_t gap(int32_t low, int32_t high, int32_t other_low, int32_t other_high) {
    return MAX(MAX(low - other_high, other_low - high), 0);
}

static bool buries(const influence *one) {
    return one->kind == SC_ADAPT_BURY || one->kind == SC_ADAPT_ENCAPSULATE;
}

// Burying reaches half as far sideways as up; encapsulating, as far.
static int32_t burial_index(const influence *one, int32_t level_square, int32_t y) {
    return MIN(level_square * (one->kind == SC_ADAPT_BURY ? 4 : 1) + y * y, BURY_END);
}

static int32_t widest_gap(int32_t low, int32_t high, int32_t other_low, int32_t other_high) {
    return MAX(MAX(low - other_low, other_high - high), 0);
}

static double least_burial(const sc_beard *beard, const influence *one, sc_block_box cell) {
    sc_block_box core = one->core;
    int32_t x = widest_gap(core.low.x, core.high.x, cell.low.x, cell.high.x),
            y = widest_gap(core.low.y, core.high.y, cell.low.y, cell.high.y),
            z = widest_gap(core.low.z, core.high.z, cell.low.z, cell.high.z);
    return beard->burial[burial_index(one, x * x + z * z, y)] * one->weight;
}

static sc_bounds bounds_of(const sc_beard *beard, const influence *one, sc_block_box cell) {
    sc_block_box core = one->core;
    int32_t x = gap(core.low.x, core.high.x, cell.low.x, cell.high.x),
            y = gap(core.low.y, core.high.y, cell.low.y, cell.high.y),
            z = gap(core.low.z, core.high.z, cell.low.z, cell.high.z);
    if (buries(one))
        return (sc_bounds){least_burial(beard, one, cell),
                           beard->burial[burial_index(one, x * x + z * z, y)] * one->weight};
    // The slope that multiplies the kernel is never steeper than one over the root of two.
    double most =
        0.71 * one->weight * beard->kernel[MIN(x * x + y * (y - 1) + z * z, KERNEL_END - 1)];
    return (sc_bounds){cell.high.y >= one->ground_y ? -most : 0,
                       cell.low.y < one->ground_y ? most : 0};
}

bool sc_beard_select_cell(sc_beard *beard, sc_block_box cell, sc_bounds *bounds) {
    beard->in_cell.count = 0;
    *bounds = (sc_bounds){0, 0};
    for (size_t i = 0; i < beard->in_column.count; i++) {
        const influence *one = beard->in_column.items[i];
        if (one->reach.low.y > cell.high.y || one->reach.high.y < cell.low.y)
            continue;
        sc_bounds own = bounds_of(beard, one, cell);
        if (own.low == 0 && own.high == 0)
            continue;
        SC_PUSH(beard->in_cell, one);
        bounds->low += own.low;
        bounds->high += own.high;
    }
    return beard->in_cell.count > 0;
}

// Blocks from the first of them. Short numbers make the loops below into vector code on any
// processor.
typedef struct {
    sc_pos first;
    int16_t x[SC_LANES], y[SC_LANES], z[SC_LANES];
} lanes;

// Of each block from a range, or a little over the reach if it is further.
static void measure_gaps(const int16_t *restrict at, int32_t low, int32_t high,
                         int16_t *restrict gaps) {
    enum { FAR = 1 << 12 };
    int16_t from = (int16_t)CLAMP(low, -FAR, FAR), to = (int16_t)CLAMP(high, -FAR, FAR);
    for (int i = 0; i < SC_LANES; i++) {
        int16_t before = (int16_t)(from - at[i]), after = (int16_t)(at[i] - to);
        int16_t outside = (int16_t)MAX(before, after);
        outside = (int16_t)MAX(outside, 0);
        gaps[i] = (int16_t)MIN(outside, REACH + 1);
    }
}

static void measure(const influence *one, const lanes *at, lanes *gaps) {
    sc_block_box core = sc_block_box_move(one->core, sc_pos_subtract((sc_pos){0, 0, 0}, at->first));
    measure_gaps(at->x, core.low.x, core.high.x, gaps->x);
    measure_gaps(at->y, core.low.y, core.high.y, gaps->y);
    measure_gaps(at->z, core.low.z, core.high.z, gaps->z);
}

static void add_burial(const sc_beard *beard, const influence *one, const lanes *at,
                       double *restrict values) {
    lanes gaps;
    measure(one, at, &gaps);
    int16_t index[SC_LANES], sideways = one->kind == SC_ADAPT_BURY ? 4 : 1;
    for (int i = 0; i < SC_LANES; i++) {
        int16_t square = (int16_t)((gaps.x[i] * gaps.x[i] + gaps.z[i] * gaps.z[i]) * sideways +
                                   gaps.y[i] * gaps.y[i]);
        index[i] = (int16_t)MIN(square, BURY_END);
    }
    for (int i = 0; i < SC_LANES; i++)
        values[i] += beard->burial[index[i]] * one->weight;
}

static void sign_gaps(const int16_t *restrict at, int32_t point, int16_t *restrict gaps) {
    for (int i = 0; i < SC_LANES; i++)
        gaps[i] = (int16_t)(at[i] < (int16_t)point ? -gaps[i] : gaps[i]);
}

static bool in_kernel(int16_t x, int16_t y, int16_t z) {
    return ((uint16_t)(x + REACH) < 2 * REACH) & ((uint16_t)(y + REACH) < 2 * REACH) &
           ((uint16_t)(z + REACH) < 2 * REACH);
}

static void add_thin_beard(const sc_beard *beard, const influence *one, const lanes *at,
                           double *restrict values) {
    lanes gaps;
    measure(one, at, &gaps);
    // The kernel runs from -12 to 11, so it matters on which side of a point a block lies.
    sc_pos point = sc_pos_subtract(one->core.low, at->first);
    sign_gaps(at->y, point.y, gaps.y);
    if (one->kind == SC_ADAPT_JUNCTION) {
        sign_gaps(at->x, point.x, gaps.x);
        sign_gaps(at->z, point.z, gaps.z);
    }
    int16_t index[SC_LANES];
    for (int i = 0; i < SC_LANES; i++) {
        int16_t x = gaps.x[i], y = gaps.y[i], z = gaps.z[i],
                found = (int16_t)((y + REACH) * LEVELS + x * x + z * z);
        index[i] = (int16_t)(in_kernel(x, y, z) ? found : THIN_END);
    }
    for (int i = 0; i < SC_LANES; i++)
        values[i] += beard->thin[index[i]] * one->weight;
}

static void add_box_beard(const sc_beard *beard, const influence *one, const lanes *at,
                          double *restrict values) {
    lanes gaps;
    measure(one, at, &gaps);
    int16_t level[SC_LANES], index[SC_LANES];
    for (int i = 0; i < SC_LANES; i++) {
        int16_t x = gaps.x[i], y = gaps.y[i], z = gaps.z[i];
        level[i] = (int16_t)(x * x + z * z);
        index[i] = (int16_t)(in_kernel(x, y, z) ? level[i] + y * (y + 1) : KERNEL_END);
    }
    double kernel[SC_LANES];
    for (int i = 0; i < SC_LANES; i++)
        kernel[i] = beard->kernel[index[i]];
    for (int i = 0; i < SC_LANES; i++)
        values[i] +=
            slope_of(level[i], at->first.y + at->y[i] - one->ground_y) * kernel[i] * one->weight;
}

void sc_beard_values(const sc_beard *beard, const sc_points *blocks, double *values) {
    lanes at = {.first = {(int32_t)blocks->x[0], (int32_t)blocks->y[0], (int32_t)blocks->z[0]}};
    for (int i = 0; i < SC_LANES; i++) {
        at.x[i] = (int16_t)(blocks->x[i] - at.first.x);
        at.y[i] = (int16_t)(blocks->y[i] - at.first.y);
        at.z[i] = (int16_t)(blocks->z[i] - at.first.z);
        values[i] = 0;
    }
    for (size_t i = 0; i < beard->in_cell.count; i++) {
        const influence *one = beard->in_cell.items[i];
        (buries(one)                       ? add_burial
         : one->kind == SC_ADAPT_BEARD_BOX ? add_box_beard
                                           : add_thin_beard)(beard, one, &at, values);
    }
}
