// The noises in double precision, and the way in to those in single precision.
#include "worldgen/noise/octaves.h"

static void sample_perlin(const sc_perlin_noise *perlin, const sc_points *points, double *values) {
    sum_octaves(perlin, points, SC_UNSCALED, 0, values);
}

static void sample_noise(const sc_normal_noise *noise, const sc_points *points, double *values) {
    if (noise->is_single) {
        SC_TARGETED(sc_sample_layers)(noise, points, SC_UNSCALED, values);
        return;
    }
    sc_points scaled;
    _Alignas(64) double second[SC_LANES];
    scale_points(&scaled, points, SC_SECOND_NOISE_SCALE, SC_SECOND_NOISE_SCALE);
    sum_octaves(&noise->first, points, SC_UNSCALED, 0, values);
    sum_octaves(&noise->second, &scaled, SC_UNSCALED, 0, second);
    for (int32_t i = 0; i < points->count; i += SC_WIDTH)
        SC_AT(values, i) = (SC_READ(values, i) + SC_READ(second, i)) * noise->factor;
}

static inline double clamped_lerp(double part, double low, double high) {
    if (part < 0)
        return low;
    return part > 1 ? high : sc_lerp(part, low, high);
}

// The main noise, sampled on a coarser scale, says how far to blend from the lower limit noise to
// the upper. The divisors 10, 512 and 128 are the game's.
static void sample_blended(const sc_blended_noise *noise, const sc_points *points, double *values) {
    if (noise->is_single) {
        SC_TARGETED(sc_sample_blended_floats)(noise, points, values);
        return;
    }
    sc_points fine, coarse;
    scale_points(&fine, points, noise->xz_multiplier, noise->y_multiplier);
    coarse.count = fine.count;
    for (int32_t i = 0; i < fine.count; i += SC_WIDTH) {
        SC_AT(coarse.x, i) = SC_READ(fine.x, i) / noise->shape.xz_factor;
        SC_AT(coarse.y, i) = SC_READ(fine.y, i) / noise->shape.y_factor;
        SC_AT(coarse.z, i) = SC_READ(fine.z, i) / noise->shape.xz_factor;
    }
    _Alignas(64) double blend[SC_LANES] = {0}, low[SC_LANES] = {0}, high[SC_LANES] = {0};
    sum_octaves(&noise->main, &coarse, SC_UNSCALED,
                noise->y_multiplier * noise->shape.smear_scale_multiplier / noise->shape.y_factor,
                blend);
    for (int32_t i = 0; i < fine.count; i += SC_WIDTH)
        SC_AT(blend, i) = (SC_READ(blend, i) / 10.0 + 1.0) / 2.0;
    sample_limit(noise, false, &fine, blend, low);
    sample_limit(noise, true, &fine, blend, high);
    for (int32_t i = 0; i < fine.count; i++)
        values[i] = clamped_lerp(blend[i], low[i], high[i]) / 128.0;
}

const sc_noise_kernel SC_TARGETED(sc_noise_kernel) = {sample_perlin, sample_noise, sample_blended,
                                                      SC_TARGETED(sc_sample_layers)};
