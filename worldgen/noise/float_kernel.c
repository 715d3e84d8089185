// The noises in single precision. Their values are handed back as doubles, which hold them exactly.
#define SC_FLOAT_OCTAVES
#include "worldgen/noise/octaves.h"

void SC_TARGETED(sc_sample_layers)(const sc_normal_noise *noise, const sc_points *points,
                                   sc_noise_scale scale, double *values) {
    _Alignas(64) float sums[SC_LANES];
    sum_octaves(&noise->first, points, scale, 0, sums);
    for (int32_t i = 0; i < points->count; i += SC_WIDTH)
        SC_AT(values, i) = __builtin_convertvector(*(sc_narrowed *)(sums + i), sc_doubles);
}

// The main noise's amplitudes already hold the divisor that makes it a blend about 0.5.
void SC_TARGETED(sc_sample_blended_floats)(const sc_blended_noise *noise, const sc_points *points,
                                           double *values) {
    sc_blended_noise_parameters shape = noise->shape;
    sc_points fine, coarse;
    scale_points(&fine, points, noise->xz_multiplier, noise->y_multiplier);
    scale_points(&coarse, points, noise->xz_multiplier / shape.xz_factor,
                 noise->y_multiplier / shape.y_factor);
    _Alignas(64) float blend[SC_LANES] = {0}, low[SC_LANES] = {0}, high[SC_LANES] = {0};
    sum_octaves(&noise->main, &coarse, SC_UNSCALED,
                noise->y_multiplier * shape.smear_scale_multiplier / shape.y_factor, blend);
    for (int32_t i = 0; i < fine.count; i += SC_REAL_WIDTH)
        SC_REALS_AT(blend, i) += 0.5F;
    sample_limit(noise, false, &fine, blend, low);
    sample_limit(noise, true, &fine, blend, high);
    for (int32_t i = 0; i < fine.count; i++) {
        float between = blend[i] <= 0 ? low[i] : sc_lerp_float(blend[i], low[i], high[i]);
        values[i] = (blend[i] >= 1 ? high[i] : between) / 128;
    }
}
