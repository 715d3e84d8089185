// Perlin noise over a batch of points, in vector code.
//
// An octave (the game's ImprovedNoise) puts a pseudo-random gradient at each corner of a cubic
// lattice. Its value at a point is a blend, over the eight corners of the point's cell, of each
// gradient's dot product with the offset from that corner. Here an octave takes three passes over
// the batch: find each point's cell, look up that cell's gradients, and blend them.
//
// Every operation that rounds is the game's, in the game's order: do not regroup any. The sign of a
// zero may differ between targets inside an octave, but it is lost when the octaves are summed.
//
// This is the one source for both precisions: kernel.c includes it for doubles, and float_kernel.c
// for floats. Coordinates are doubles in both, until they are offsets within a cell.
#pragma once

#include "worldgen/noise/gradient_lanes.h"
#include "worldgen/noise/kernel.h"

// The functions of float_kernel.c, to which kernel.c passes the noises that are in floats.
void SC_TARGETED(sc_sample_layers)(const sc_normal_noise *noise, const sc_points *points,
                                   sc_noise_scale scale, double *values);
void SC_TARGETED(sc_sample_blended_floats)(const sc_blended_noise *noise, const sc_points *points,
                                           double *values);

// The scale of points that are in the noise's own coordinates.
#define SC_UNSCALED ((sc_noise_scale){1, 1})

// The game wraps scaled coordinates into a range of 2^25 around 0, to keep their precision.
#define WRAP_PERIOD 33554432.0
#define ALWAYS_INLINE inline __attribute__((always_inline))

// Where each point of a batch lies in one octave's lattice.
typedef struct {
    _Alignas(64) sc_real within[3][SC_LANES]; // The offset inside the cell, 0 to 1, by axis.
    sc_real smeared_y[SC_LANES];              // The offset that the gradients see, if y is smeared.
    sc_indices cells[3];                      // The low bits of the cell's coordinate, by axis.
    sc_lane_flags gradients;                  // A byte of flags for each of the cell's corners.
} lattice_points;

// One axis of an octave. A `smear` other than 0 makes the gradients see the offset in steps of that
// size, which only the blended noise uses, and only along y.
typedef struct {
    double frequency, origin, smear;
} octave_axis;

static ALWAYS_INLINE void locate_on_axis(lattice_points *located, int axis, octave_axis along,
                                         const double *coordinates, int32_t count, bool wraps) {
    int32_t i = 0;
    for (; i < count; i += SC_WIDTH) {
        sc_doubles scaled = SC_READ(coordinates, i) * along.frequency, wrapped = scaled;
        if (wraps)
            wrapped -= sc_floor_of_any(scaled / WRAP_PERIOD + 0.5) * WRAP_PERIOD;
        sc_doubles moved = wrapped + along.origin,
                   cell = wraps ? sc_floor_of_any(moved) : sc_floor_of_small(moved),
                   offset = moved - cell;
        sc_store_narrowed(located->within[axis], i, offset);
        sc_store_indices(located->cells[axis], i, (sc_words)(cell + SC_ROUNDING_BIAS));
        if (along.smear == 0)
            continue;
        sc_doubles capped = SC_SELECT((scaled >= 0.0) & (scaled < offset), scaled, offset);
        offset -= sc_floor_of_any(capped / along.smear + (double)1.0E-7F) * along.smear;
        sc_store_narrowed(located->smeared_y, i, offset);
    }
    // A vector of floats is twice as long as one of doubles, and so may be only half filled.
    if (SC_REAL_WIDTH > SC_WIDTH && i % SC_REAL_WIDTH != 0) {
        sc_store_narrowed(located->within[axis], i, sc_splat(0));
        sc_store_narrowed(located->smeared_y, i, sc_splat(0));
        sc_store_indices(located->cells[axis], i, (sc_words){0});
    }
}

static ALWAYS_INLINE void locate(lattice_points *located, const sc_octave *octave,
                                 const sc_points *points, sc_noise_scale frequency, double smear,
                                 bool wraps) {
    const double *origin = octave->origin;
    locate_on_axis(located, 0, (octave_axis){frequency.xz, origin[0], 0}, points->x, points->count,
                   wraps);
    locate_on_axis(located, 1, (octave_axis){frequency.y, origin[1], smear}, points->y,
                   points->count, wraps);
    locate_on_axis(located, 2, (octave_axis){frequency.xz, origin[2], 0}, points->z, points->count,
                   wraps);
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
static ALWAYS_INLINE sc_reals gradient_dot(lattice_points *located, int32_t lane, int corner,
                                           sc_reals x, sc_reals y, sc_reals z) {
    sc_reals first = sc_select_by_flag(located->gradients, lane, 8 * corner + SC_FIRST_IS_Y, x, y);
    sc_reals second =
        sc_select_by_flag(located->gradients, lane, 8 * corner + SC_SECOND_IS_Z, y, z);
    return sc_negate_if(located->gradients, lane, 8 * corner + SC_NEGATE_FIRST, first) +
           sc_negate_if(located->gradients, lane, 8 * corner + SC_NEGATE_SECOND, second);
}

static inline sc_reals lerp_reals(sc_reals part, sc_reals from, sc_reals to) {
    return from + part * (to - from);
}

// Perlin's smoothing curve, 6t^5 - 15t^4 + 10t^3.
static inline sc_reals fade(sc_reals t) {
    return t * t * t * (t * (t * 6 - 15) + 10);
}

// `y_part` is the weight of the upper corners. It is given apart from `y` because smearing changes
// the y that the gradients see, but not the weight.
static ALWAYS_INLINE sc_reals blend_corners(lattice_points *located, int32_t i, sc_reals y,
                                            sc_reals y_part) {
    sc_reals x = SC_READ_REALS(located->within[0], i), z = SC_READ_REALS(located->within[2], i);
    sc_reals x1 = x - 1, y1 = y - 1, z1 = z - 1, x_part = fade(x);
    sc_reals low_north = lerp_reals(x_part, gradient_dot(located, i, 0, x, y, z),
                                    gradient_dot(located, i, 4, x1, y, z));
    sc_reals high_north = lerp_reals(x_part, gradient_dot(located, i, 2, x, y1, z),
                                     gradient_dot(located, i, 6, x1, y1, z));
    sc_reals low_south = lerp_reals(x_part, gradient_dot(located, i, 1, x, y, z1),
                                    gradient_dot(located, i, 5, x1, y, z1));
    sc_reals high_south = lerp_reals(x_part, gradient_dot(located, i, 3, x, y1, z1),
                                     gradient_dot(located, i, 7, x1, y1, z1));
    return lerp_reals(fade(z), lerp_reals(y_part, low_north, high_north),
                      lerp_reals(y_part, low_south, high_south));
}

// Adds one octave to `sums`. `furthest` is at least the magnitude of any scaled coordinate.
static void add_octave(const sc_octave *octave, const sc_points *points, sc_noise_scale scale,
                       double furthest, double smear, sc_real *sums) {
    lattice_points located;
    int32_t lanes = (points->count + SC_REAL_WIDTH - 1) / SC_REAL_WIDTH * SC_REAL_WIDTH;
    sc_noise_scale frequency = {scale.xz * octave->frequency, scale.y * octave->frequency};
    double step = smear * octave->frequency;
    sc_real amplitude = (sc_real)octave->amplitude, weight = (sc_real)octave->weight;
    // This near the origin wrapping changes nothing, so it is left out.
    if (furthest * octave->frequency < WRAP_PERIOD / 4)
        locate(&located, octave, points, frequency, step, false);
    else
        locate(&located, octave, points, frequency, step, true);
    for (int32_t i = 0; i < lanes; i += SC_SHORTS)
        find_gradients(&located, octave, i);
    const sc_real *seen_y = step != 0 ? located.smeared_y : located.within[1];
    for (int32_t i = 0; i < lanes; i += SC_REAL_WIDTH) {
        sc_reals y_part = fade(SC_READ_REALS(located.within[1], i));
        SC_REALS_AT(sums, i) +=
            amplitude * blend_corners(&located, i, SC_READ_REALS(seen_y, i), y_part) * weight;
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

static void sum_octaves(const sc_perlin_noise *perlin, const sc_points *points,
                        sc_noise_scale scale, double smear, sc_real *sums) {
    double furthest = largest_coordinate(points) * MAX(fabs(scale.xz), fabs(scale.y));
    for (int32_t i = 0; i < points->count; i += SC_REAL_WIDTH)
        SC_REALS_AT(sums, i) = (sc_reals){0};
    for (int32_t i = 0; i < perlin->count && points->count > 0; i++)
        add_octave(&perlin->octaves[i], points, scale, furthest, smear, sums);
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

// Samples the upper or the lower limit noise, but only at the points whose blend gives it any
// weight. Those points are packed together first, without a branch: every point is copied, and the
// count advances only past the wanted ones.
static void sample_limit(const sc_blended_noise *noise, bool high, const sc_points *points,
                         const sc_real *blend, sc_real *values) {
    sc_points used = {.count = 0};
    int32_t lanes[SC_LANES];
    for (int32_t i = 0; i < points->count; i++) {
        used.x[used.count] = points->x[i];
        used.y[used.count] = points->y[i];
        used.z[used.count] = points->z[i];
        lanes[used.count] = i;
        used.count += high ? !(blend[i] <= 0) : !(blend[i] >= 1);
    }
    _Alignas(64) sc_real sums[SC_LANES];
    sum_octaves(high ? &noise->upper_limit : &noise->lower_limit, &used, SC_UNSCALED,
                noise->y_multiplier * noise->shape.smear_scale_multiplier, sums);
    for (int32_t i = 0; i < used.count; i++)
        values[lanes[i]] = sums[i] / 512;
}
