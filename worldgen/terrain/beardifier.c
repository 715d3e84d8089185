// Each piece adds a density that depends on a block's distance from it.
//
// Burying and encapsulating add one that falls off in a straight line. A beard adds a Gaussian
// kernel times a slope, which is positive below the piece's floor and negative above it. Distances
// are whole numbers, so most of this is looked up in tables by squared distance, and the tables
// hold exactly the values that the game computes.
#include "worldgen/terrain/beardifier.h"

#include "sim/base/java.h"
#include "worldgen/terrain/block_boxes.h"

enum {
    REACH = SC_BEARD_REACH,
    // Each _END is the index of the zero that ends a table.
    // The kernel is indexed by x² + y(y + 1) + z², and this is one more than the largest.
    KERNEL_END = 3 * REACH * REACH - REACH + 1,
    // The least x² + y² + z², in half blocks, at which burying adds nothing.
    BURY_END = REACH * REACH,
    HORIZONTAL_SQUARES = 2 * REACH * REACH + 1, // x² + z² is always below this.
    THIN_END = 2 * REACH * HORIZONTAL_SQUARES,
};

// One piece or junction.
typedef struct {
    sc_terrain_adaptation kind;
    sc_block_box core;  // Distances are measured from this box.
    sc_block_box reach; // Outside this box it adds nothing.
    int32_t ground_y;
    double weight;
} adapting_piece;

struct sc_beardifier {
    sc_arena arena;
    bool is_single;
    SC_LIST(adapting_piece) all;
    SC_LIST(const adapting_piece *) in_column, in_cell;
    // Each table ends with a zero, which is read for whatever is out of reach.
    float kernel[KERNEL_END + 1];
    double burial[BURY_END + 1];
    double thin[THIN_END + 1]; // Slope times kernel for a thin beard, by y and then by x² + z².
};

// Returns e to the power of -sixty_fourths / 64, to far better than a float's precision, without
// depending on the C library's exp. A Taylor series gives e^(-1/64), and repeated squaring raises
// that to the power.
static double decay(int32_t sixty_fourths) {
    double step = 1, result = 1;
    for (int term = 10; term > 0; term--)
        step = 1 - step / (64.0 * term);
    for (; sixty_fourths; sixty_fourths >>= 1, step *= step)
        result *= sixty_fourths & 1 ? step : 1;
    return result;
}

// What multiplies a beard's kernel, `height` blocks above the floor and at a squared horizontal
// distance of `horizontal_square`.
static double slope_of(int32_t horizontal_square, int32_t height, bool is_single) {
    double rise = height + 0.5;
    double inverse =
        sc_narrow(sc_fast_inverse_sqrt((horizontal_square + rise * rise) / 2), is_single);
    return sc_narrow(-rise * inverse, is_single) / 2;
}

// What a piece adds, given the value of its shape.
static double weighted(const adapting_piece *piece, double value, bool is_single) {
    return sc_narrow(value * piece->weight, is_single);
}

static double plus_piece(double sum, const adapting_piece *piece, double value, bool is_single) {
    return sc_narrow(sum + weighted(piece, value, is_single), is_single);
}

static double burial_at(int32_t square_of_halves, bool is_single) {
    if (is_single)
        return 1 - sqrtf((float)square_of_halves / 4) / 6;
    return sc_clamped_map(sqrt(square_of_halves / 4.0), 0, 6, 1, 0);
}

static double weight_of(sc_terrain_adaptation kind) {
    switch (kind) {
    case SC_ADAPT_BURY: return 1;
    case SC_ADAPT_JUNCTION: return 0.4;
    default: return 0.8;
    }
}

sc_beardifier *sc_beardifier_create(bool is_single) {
    sc_beardifier *beardifier = g_new0(sc_beardifier, 1);
    beardifier->is_single = is_single;
    SC_OWN(&beardifier->arena, beardifier->all);
    SC_OWN(&beardifier->arena, beardifier->in_column);
    SC_OWN(&beardifier->arena, beardifier->in_cell);
    // The game's kernel is exp(-(x² + (y + 0.5)² + z²) / 16), which is exp(-(4i + 1) / 64).
    for (int32_t i = 0; i < KERNEL_END; i++)
        beardifier->kernel[i] = (float)decay(4 * i + 1);
    for (int32_t i = 0; i < BURY_END; i++)
        beardifier->burial[i] = burial_at(i, is_single);
    for (int32_t i = 0; i < THIN_END; i++) {
        int32_t y = i / HORIZONTAL_SQUARES - REACH, horizontal = i % HORIZONTAL_SQUARES;
        beardifier->thin[i] = sc_narrow(slope_of(horizontal, y, is_single) *
                                            beardifier->kernel[horizontal + y * (y + 1)],
                                        is_single);
    }
    return beardifier;
}

void sc_beardifier_free(sc_beardifier *beardifier) {
    sc_arena_free(&beardifier->arena);
    g_free(beardifier);
}

void sc_beardifier_clear(sc_beardifier *beardifier) {
    beardifier->all.count = 0;
}

bool sc_beardifier_is_empty(const sc_beardifier *beardifier) {
    return beardifier->all.count == 0;
}

void sc_beardifier_add(sc_beardifier *beardifier, sc_terrain_adaptation kind, sc_block_box box,
                       int32_t ground_y) {
    adapting_piece added = {kind, box, .ground_y = ground_y,
                            .weight = sc_narrow(weight_of(kind), beardifier->is_single)};
    if (kind != SC_ADAPT_ENCAPSULATE)
        added.core.low.y = ground_y;
    if (kind != SC_ADAPT_ENCAPSULATE && kind != SC_ADAPT_BEARD_BOX)
        added.core.high.y = ground_y;
    // A floor may lie above its piece's box, and then the core's `low` is above its `high`.
    added.reach = sc_block_box_grow(sc_block_box_between(added.core.low, added.core.high), REACH);
    SC_PUSH(beardifier->all, added);
}

void sc_beardifier_select_column(sc_beardifier *beardifier, sc_block_box column) {
    beardifier->in_column.count = 0;
    for (const adapting_piece *piece = beardifier->all.items;
         piece < beardifier->all.items + beardifier->all.count; piece++)
        if (sc_block_boxes_intersect(piece->reach, column))
            SC_PUSH(beardifier->in_column, piece);
}

// The distance from the first range to the nearest point of the other.
static int32_t gap(int32_t low, int32_t high, int32_t other_low, int32_t other_high) {
    return MAX(MAX(low - other_high, other_low - high), 0);
}

static bool buries(const adapting_piece *piece) {
    return piece->kind == SC_ADAPT_BURY || piece->kind == SC_ADAPT_ENCAPSULATE;
}

// Burying reaches half as far sideways as it does vertically. Encapsulating reaches equally far.
static int32_t burial_index(const adapting_piece *piece, int32_t horizontal_square, int32_t y) {
    return MIN(horizontal_square * (piece->kind == SC_ADAPT_BURY ? 4 : 1) + y * y, BURY_END);
}

// The distance from the first range to the furthest point of the other.
static int32_t widest_gap(int32_t low, int32_t high, int32_t other_low, int32_t other_high) {
    return MAX(MAX(low - other_low, other_high - high), 0);
}

static double least_burial(const sc_beardifier *beardifier, const adapting_piece *piece,
                           sc_block_box cell) {
    sc_block_box core = piece->core;
    int32_t x = widest_gap(core.low.x, core.high.x, cell.low.x, cell.high.x),
            y = widest_gap(core.low.y, core.high.y, cell.low.y, cell.high.y),
            z = widest_gap(core.low.z, core.high.z, cell.low.z, cell.high.z);
    return weighted(piece, beardifier->burial[burial_index(piece, x * x + z * z, y)],
                    beardifier->is_single);
}

// Limits on what one piece adds anywhere in a cell.
static sc_bounds bounds_of(const sc_beardifier *beardifier, const adapting_piece *piece,
                           sc_block_box cell) {
    sc_block_box core = piece->core;
    int32_t x = gap(core.low.x, core.high.x, cell.low.x, cell.high.x),
            y = gap(core.low.y, core.high.y, cell.low.y, cell.high.y),
            z = gap(core.low.z, core.high.z, cell.low.z, cell.high.z);
    if (buries(piece))
        return (sc_bounds){least_burial(beardifier, piece, cell),
                           weighted(piece,
                                    beardifier->burial[burial_index(piece, x * x + z * z, y)],
                                    beardifier->is_single)};
    // The slope that multiplies the kernel is never steeper than 1 / sqrt(2), which is below 0.71.
    double most =
        0.71 * piece->weight * beardifier->kernel[MIN(x * x + y * (y - 1) + z * z, KERNEL_END - 1)];
    return (sc_bounds){cell.high.y >= piece->ground_y ? -most : 0,
                       cell.low.y < piece->ground_y ? most : 0};
}

bool sc_beardifier_select_cell(sc_beardifier *beardifier, sc_block_box cell, sc_bounds *bounds) {
    beardifier->in_cell.count = 0;
    *bounds = (sc_bounds){0, 0};
    for (size_t i = 0; i < beardifier->in_column.count; i++) {
        const adapting_piece *piece = beardifier->in_column.items[i];
        if (piece->reach.low.y > cell.high.y || piece->reach.high.y < cell.low.y)
            continue;
        sc_bounds own = bounds_of(beardifier, piece, cell);
        if (own.low == 0 && own.high == 0)
            continue;
        SC_PUSH(beardifier->in_cell, piece);
        bounds->low = sc_narrow(bounds->low + own.low, beardifier->is_single);
        bounds->high = sc_narrow(bounds->high + own.high, beardifier->is_single);
    }
    return beardifier->in_cell.count > 0;
}

// A batch's blocks, as offsets from the first of them. With 16-bit numbers the compiler turns the
// loops below into vector code on any processor.
typedef struct {
    sc_pos first;
    int16_t x[SC_LANES], y[SC_LANES], z[SC_LANES];
} block_offsets;

// Gives each block's distance from a range along one axis, or REACH + 1 if it is further than that.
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

static void measure(const adapting_piece *piece, const block_offsets *at, block_offsets *gaps) {
    sc_block_box core =
        sc_block_box_move(piece->core, sc_pos_subtract((sc_pos){0, 0, 0}, at->first));
    measure_gaps(at->x, core.low.x, core.high.x, gaps->x);
    measure_gaps(at->y, core.low.y, core.high.y, gaps->y);
    measure_gaps(at->z, core.low.z, core.high.z, gaps->z);
}

static void add_burial(const sc_beardifier *beardifier, const adapting_piece *piece,
                       const block_offsets *at, double *restrict values) {
    block_offsets gaps;
    measure(piece, at, &gaps);
    int16_t index[SC_LANES], sideways = piece->kind == SC_ADAPT_BURY ? 4 : 1;
    for (int i = 0; i < SC_LANES; i++) {
        int16_t square = (int16_t)((gaps.x[i] * gaps.x[i] + gaps.z[i] * gaps.z[i]) * sideways +
                                   gaps.y[i] * gaps.y[i]);
        index[i] = (int16_t)MIN(square, BURY_END);
    }
    bool is_single = beardifier->is_single;
    for (int i = 0; i < SC_LANES; i++)
        values[i] = plus_piece(values[i], piece, beardifier->burial[index[i]], is_single);
}

// Negates the distances of the blocks that lie before `point`.
static void sign_gaps(const int16_t *restrict at, int32_t point, int16_t *restrict gaps) {
    for (int i = 0; i < SC_LANES; i++)
        gaps[i] = (int16_t)(at[i] < (int16_t)point ? -gaps[i] : gaps[i]);
}

// Whether each offset is from -12 to 11. `&` keeps the callers' loops free of branches.
static bool in_kernel(int16_t x, int16_t y, int16_t z) {
    return ((uint16_t)(x + REACH) < 2 * REACH) & ((uint16_t)(y + REACH) < 2 * REACH) &
           ((uint16_t)(z + REACH) < 2 * REACH);
}

static void add_thin_beard(const sc_beardifier *beardifier, const adapting_piece *piece,
                           const block_offsets *at, double *restrict values) {
    block_offsets gaps;
    measure(piece, at, &gaps);
    // The kernel runs from -12 to 11, so it matters on which side of a point a block lies.
    sc_pos point = sc_pos_subtract(piece->core.low, at->first);
    sign_gaps(at->y, point.y, gaps.y);
    if (piece->kind == SC_ADAPT_JUNCTION) {
        sign_gaps(at->x, point.x, gaps.x);
        sign_gaps(at->z, point.z, gaps.z);
    }
    int16_t index[SC_LANES];
    for (int i = 0; i < SC_LANES; i++) {
        int16_t x = gaps.x[i], y = gaps.y[i], z = gaps.z[i],
                found = (int16_t)((y + REACH) * HORIZONTAL_SQUARES + x * x + z * z);
        index[i] = (int16_t)(in_kernel(x, y, z) ? found : THIN_END);
    }
    bool is_single = beardifier->is_single;
    for (int i = 0; i < SC_LANES; i++)
        values[i] = plus_piece(values[i], piece, beardifier->thin[index[i]], is_single);
}

static void add_box_beard(const sc_beardifier *beardifier, const adapting_piece *piece,
                          const block_offsets *at, double *restrict values) {
    block_offsets gaps;
    measure(piece, at, &gaps);
    int16_t horizontal[SC_LANES], index[SC_LANES];
    for (int i = 0; i < SC_LANES; i++) {
        int16_t x = gaps.x[i], y = gaps.y[i], z = gaps.z[i];
        horizontal[i] = (int16_t)(x * x + z * z);
        index[i] = (int16_t)(in_kernel(x, y, z) ? horizontal[i] + y * (y + 1) : KERNEL_END);
    }
    double kernel[SC_LANES];
    for (int i = 0; i < SC_LANES; i++)
        kernel[i] = beardifier->kernel[index[i]];
    bool is_single = beardifier->is_single;
    for (int i = 0; i < SC_LANES; i++) {
        double slope = slope_of(horizontal[i], at->first.y + at->y[i] - piece->ground_y, is_single);
        values[i] =
            plus_piece(values[i], piece, sc_narrow(slope * kernel[i], is_single), is_single);
    }
}

void sc_beardifier_values(const sc_beardifier *beardifier, const sc_points *blocks,
                          double *values) {
    block_offsets at = {
        .first = {(int32_t)blocks->x[0], (int32_t)blocks->y[0], (int32_t)blocks->z[0]}};
    for (int i = 0; i < SC_LANES; i++) {
        at.x[i] = (int16_t)(blocks->x[i] - at.first.x);
        at.y[i] = (int16_t)(blocks->y[i] - at.first.y);
        at.z[i] = (int16_t)(blocks->z[i] - at.first.z);
        values[i] = 0;
    }
    for (size_t i = 0; i < beardifier->in_cell.count; i++) {
        const adapting_piece *piece = beardifier->in_cell.items[i];
        if (buries(piece))
            add_burial(beardifier, piece, &at, values);
        else if (piece->kind == SC_ADAPT_BEARD_BOX)
            add_box_beard(beardifier, piece, &at, values);
        else
            add_thin_beard(beardifier, piece, &at, values);
    }
}
