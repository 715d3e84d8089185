// Perlin noise over a batch of points, in vector code.
//
// An octave (the game's ImprovedNoise) puts a pseudo-random gradient at each corner of a cubic
// lattice. Its value at a point is a blend, over the eight corners of the point's cell, of each
// gradient's dot product with the offset from that corner. Here an octave takes three passes over
// the batch: find each point's cell, look up that cell's gradients, and blend them.
//
// Every operation that rounds is the game's, in the game's order: do not regroup any. The sign of a
// zero may differ between targets inside an octave, but it is lost when the octaves are summed.
#include "worldgen/noise/kernel.h"

#include "worldgen/noise/lanes.h"

// The game wraps scaled coordinates into a range of 2^25 around 0, to keep their precision.
#define WRAP_PERIOD 33554432.0
#define ALWAYS_INLINE inline __attribute__((always_inline))

// Where each point of a batch lies in one octave's lattice.
typedef struct {
    _Alignas(64) double within[3][SC_LANES]; // The offset inside the cell, 0 to 1, by axis.
    sc_indices cells[3];                     // The low bits of the cell's coordinate, by axis.
    sc_lane_flags gradients;                 // A byte of flags for each of the cell's corners.
} lattice_points;

static ALWAYS_INLINE void locate_on_axis(lattice_points *located, int axis, const sc_octave *octave,
                                         const double *coordinates, int32_t count, bool wraps) {
    double frequency = octave->frequency, origin = octave->origin[axis];
    for (int32_t i = 0; i < count; i += SC_WIDTH) {
        sc_doubles scaled = SC_READ(coordinates, i) * frequency;
        if (wraps)
            scaled -= sc_floor_of_any(scaled / WRAP_PERIOD + 0.5) * WRAP_PERIOD;
        sc_doubles moved = scaled + origin,
                   cell = wraps ? sc_floor_of_any(moved) : sc_floor_of_small(moved);
        SC_AT(located->within[axis], i) = moved - cell;
        sc_store_indices(located->cells[axis], i, (sc_words)(cell + SC_ROUNDING_BIAS));
    }
}

static ALWAYS_INLINE void locate(lattice_points *located, const sc_octave *octave,
                                 const sc_points *points, bool wraps) {
    locate_on_axis(located, 0, octave, points->x, points->count, wraps);
    locate_on_axis(located, 1, octave, points->y, points->count, wraps);
    locate_on_axis(located, 2, octave, points->z, points->count, wraps);
}

// Hashes the cell's coordinates, x then y then z, into a gradient for each corner. A table entry
// holds the results for two neighbouring indices, so seven look-ups serve all eight corners.
static inline void find_gradients(lattice_points *located, const sc_octave *octave, int32_t lane) {
    sc_shorts y = sc_read_indices(located->cells[1], lane),
              z = sc_read_indices(located->cells[2], lane);
    sc_shorts along_x = sc_look_up(octave->hashes, sc_read_indices(located->cells[0], lane));
    sc_shorts west = sc_look_up(octave->hashes, along_x + y),
              east = sc_look_up(octave->hashes, (along_x >> 8) + y);
    sc_set_lane_flags(located->gradients, lane, 0, sc_look_up(octave->gradients, west + z));
    sc_set_lane_flags(located->gradients, lane, 16, sc_look_up(octave->gradients, (west >> 8) + z));
    sc_set_lane_flags(located->gradients, lane, 32, sc_look_up(octave->gradients, east + z));
    sc_set_lane_flags(located->gradients, lane, 48, sc_look_up(octave->gradients, (east >> 8) + z));
}

// The dot product of a corner's gradient with the offset from that corner, which is 4x + 2y + z.
static ALWAYS_INLINE sc_doubles gradient_dot(lattice_points *located, int32_t lane, int corner,
                                             sc_doubles x, sc_doubles y, sc_doubles z) {
    sc_doubles first =
        sc_select_by_flag(located->gradients, lane, 8 * corner + SC_FIRST_IS_Y, x, y);
    sc_doubles second =
        sc_select_by_flag(located->gradients, lane, 8 * corner + SC_SECOND_IS_Z, y, z);
    return sc_negate_if(located->gradients, lane, 8 * corner + SC_NEGATE_FIRST, first) +
           sc_negate_if(located->gradients, lane, 8 * corner + SC_NEGATE_SECOND, second);
}

// Perlin's smoothing curve, 6t^5 - 15t^4 + 10t^3.
static inline sc_doubles fade(sc_doubles t) {
    return t * t * t * (t * (t * 6.0 - 15.0) + 10.0);
}

// `y_part` is the weight of the upper corners. It is given apart from `y` because smearing changes
// the y that the gradients see, but not the weight.
static ALWAYS_INLINE sc_doubles blend_corners(lattice_points *located, int32_t i, sc_doubles y,
                                              sc_doubles y_part) {
    sc_doubles x = SC_READ(located->within[0], i), z = SC_READ(located->within[2], i);
    sc_doubles x1 = x - 1.0, y1 = y - 1.0, z1 = z - 1.0, x_part = fade(x);
    sc_doubles low_north = sc_lerp_lanes(x_part, gradient_dot(located, i, 0, x, y, z),
                                         gradient_dot(located, i, 4, x1, y, z));
    sc_doubles high_north = sc_lerp_lanes(x_part, gradient_dot(located, i, 2, x, y1, z),
                                          gradient_dot(located, i, 6, x1, y1, z));
    sc_doubles low_south = sc_lerp_lanes(x_part, gradient_dot(located, i, 1, x, y, z1),
                                         gradient_dot(located, i, 5, x1, y, z1));
    sc_doubles high_south = sc_lerp_lanes(x_part, gradient_dot(located, i, 3, x, y1, z1),
                                          gradient_dot(located, i, 7, x1, y1, z1));
    return sc_lerp_lanes(fade(z), sc_lerp_lanes(y_part, low_north, high_north),
                         sc_lerp_lanes(y_part, low_south, high_south));
}

// Adds one octave to `sums`. `furthest` is at least the magnitude of any coordinate. A `smear`
// other than 0 makes the gradients see y in steps of that size, which only the blended noise uses.
static void add_octave(const sc_octave *octave, const sc_points *points, double furthest,
                       double smear, double *sums) {
    lattice_points located;
    int32_t lanes = (points->count + SC_WIDTH - 1) / SC_WIDTH * SC_WIDTH;
    double frequency = octave->frequency, step = smear * frequency;
    double amplitude = octave->amplitude, weight = octave->weight;
    // This near the origin wrapping changes nothing, so it is left out.
    if (furthest * frequency < WRAP_PERIOD / 4)
        locate(&located, octave, points, false);
    else
        locate(&located, octave, points, true);
    for (int32_t i = 0; i < lanes; i += SC_SHORTS)
        find_gradients(&located, octave, i);
    for (int32_t i = 0; i < lanes; i += SC_WIDTH) {
        sc_doubles y = SC_READ(located.within[1], i), y_part = fade(y);
        if (step != 0) {
            sc_doubles ceiling = SC_READ(points->y, i) * frequency;
            sc_doubles capped = SC_SELECT((ceiling >= 0.0) & (ceiling < y), ceiling, y);
            y -= sc_floor_of_any(capped / step + (double)1.0E-7F) * step;
        }
        SC_AT(sums, i) += amplitude * blend_corners(&located, i, y, y_part) * weight;
    }
}

static inline sc_doubles magnitude(sc_doubles value) {
    return (sc_doubles)((sc_words)value & ~SC_SIGN_BIT);
}

// Returns an upper bound on the magnitude of every coordinate, or NaN if one of them is NaN.
static double largest_coordinate(const sc_points *points) {
    sc_doubles most = sc_splat(0);
    for (int32_t i = 0; i < points->count; i += SC_WIDTH) {
        sc_doubles sum = magnitude(SC_READ(points->x, i)) + magnitude(SC_READ(points->y, i)) +
                         magnitude(SC_READ(points->z, i));
        most = SC_SELECT((most > sum) | ~(most == most), most, sum);
    }
    double total = 0;
    for (int i = 0; i < SC_WIDTH; i++)
        total += most[i];
    return total;
}

static void sum_octaves(const sc_perlin_noise *perlin, const sc_points *points, double smear,
                        double *sums) {
    double furthest = largest_coordinate(points);
    for (int32_t i = 0; i < points->count; i += SC_WIDTH)
        SC_AT(sums, i) = sc_splat(0);
    for (int32_t i = 0; i < perlin->count && points->count > 0; i++)
        add_octave(&perlin->octaves[i], points, furthest, smear, sums);
}

static void sample_perlin(const sc_perlin_noise *perlin, const sc_points *points, double *values) {
    sum_octaves(perlin, points, 0, values);
}

static void scale_points(sc_points *scaled, const sc_points *points, double xz_scale,
                         double y_scale) {
    scaled->count = points->count;
    for (int32_t i = 0; i < points->count; i += SC_WIDTH) {
        SC_AT(scaled->x, i) = SC_READ(points->x, i) * xz_scale;
        SC_AT(scaled->y, i) = SC_READ(points->y, i) * y_scale;
        SC_AT(scaled->z, i) = SC_READ(points->z, i) * xz_scale;
    }
}

static void sample_noise(const sc_normal_noise *noise, const sc_points *points, double *values) {
    // The game's factor, 337 / 331, which keeps the two lattices from lining up.
    const double second_scale = 1.0181268882175227;
    sc_points scaled;
    _Alignas(64) double second[SC_LANES];
    scale_points(&scaled, points, second_scale, second_scale);
    sum_octaves(&noise->first, points, 0, values);
    sum_octaves(&noise->second, &scaled, 0, second);
    for (int32_t i = 0; i < points->count; i += SC_WIDTH)
        SC_AT(values, i) = (SC_READ(values, i) + SC_READ(second, i)) * noise->factor;
}

// Samples the upper or the lower limit noise, but only at the points whose blend gives it any
// weight. Those points are packed together first, without a branch: every point is copied, and the
// count advances only past the wanted ones.
static void sample_limit(const sc_blended_noise *noise, bool high, const sc_points *points,
                         const double *blend, double *values) {
    sc_points used = {.count = 0};
    int32_t lanes[SC_LANES];
    for (int32_t i = 0; i < points->count; i++) {
        used.x[used.count] = points->x[i];
        used.y[used.count] = points->y[i];
        used.z[used.count] = points->z[i];
        lanes[used.count] = i;
        used.count += high ? !(blend[i] <= 0) : !(blend[i] >= 1);
    }
    _Alignas(64) double sums[SC_LANES];
    sum_octaves(high ? &noise->upper_limit : &noise->lower_limit, &used,
                noise->y_multiplier * noise->shape.smear_scale_multiplier, sums);
    for (int32_t i = 0; i < used.count; i++)
        values[lanes[i]] = sums[i] / 512.0;
}

static inline double clamped_lerp(double part, double low, double high) {
    if (part < 0)
        return low;
    return part > 1 ? high : sc_lerp(part, low, high);
}

// The main noise, sampled on a coarser scale, says how far to blend from the lower limit noise to
// the upper. The divisors 10, 512 and 128 are the game's.
static void sample_blended(const sc_blended_noise *noise, const sc_points *points, double *values) {
    sc_points fine, coarse;
    scale_points(&fine, points, noise->xz_multiplier, noise->y_multiplier);
    coarse.count = fine.count;
    for (int32_t i = 0; i < fine.count; i += SC_WIDTH) {
        SC_AT(coarse.x, i) = SC_READ(fine.x, i) / noise->shape.xz_factor;
        SC_AT(coarse.y, i) = SC_READ(fine.y, i) / noise->shape.y_factor;
        SC_AT(coarse.z, i) = SC_READ(fine.z, i) / noise->shape.xz_factor;
    }
    _Alignas(64) double blend[SC_LANES] = {0}, low[SC_LANES] = {0}, high[SC_LANES] = {0};
    sum_octaves(&noise->main, &coarse,
                noise->y_multiplier * noise->shape.smear_scale_multiplier / noise->shape.y_factor,
                blend);
    for (int32_t i = 0; i < fine.count; i += SC_WIDTH)
        SC_AT(blend, i) = (SC_READ(blend, i) / 10.0 + 1.0) / 2.0;
    sample_limit(noise, false, &fine, blend, low);
    sample_limit(noise, true, &fine, blend, high);
    for (int32_t i = 0; i < fine.count; i++)
        values[i] = clamped_lerp(blend[i], low[i], high[i]) / 128.0;
}

const sc_noise_kernel SC_TARGETED(sc_noise_kernel) = {sample_perlin, sample_noise, sample_blended};
