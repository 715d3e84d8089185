// Unverified: of these, the vanilla pack has only the Euclidean distance and the gradient that is
// clamped, so no capture checks the rest.
#include "worldgen/density/pointwise.h"

static double logarithm(double value) {
    if (value > 0)
        return isinf(value) ? value : sc_strict_log(value);
    return value == 0 ? -INFINITY : NAN;
}

// Returns e to that power, to far better than a float's precision, without the C library's exp.
static double exponential(double power) {
    double halvings = floor(sc_clamp(power, -200, 200) / G_LN2 + 0.5), sum = 1;
    double rest = sc_clamp(power, -200, 200) - halvings * G_LN2;
    for (int term = 16; term > 0; term--)
        sum = 1 + sum * rest / term;
    return ldexp(sum, sc_to_int(halvings));
}

// Small whole powers are multiplied out, since only they are likely to lie half way between two
// floats, where the series could round the other way.
static double power_of_magnitude(double base, double exponent) {
    if (exponent != floor(exponent) || fabs(exponent) > 64)
        return exponential(exponent * logarithm(base));
    double product = 1;
    for (int32_t i = sc_to_int(fabs(exponent)); i > 0; i--)
        product *= base;
    return exponent < 0 ? 1 / product : product;
}

// Java's Math.pow, for a result that is rounded to a float.
static double power(double base, double exponent) {
    if (base < 0 && isfinite(base) && exponent != floor(exponent))
        return NAN;
    double magnitude = power_of_magnitude(fabs(base), exponent);
    return signbit(base) && fabs(fmod(exponent, 2)) == 1 ? -magnitude : magnitude;
}

static float round_to_whole(sc_rounding rounding, float value) {
    switch (rounding) {
    case SC_ROUND_DOWN: return floorf(value);
    case SC_ROUND_UP: return ceilf(value);
    case SC_ROUND_TO_ZERO: return truncf(value);
    // Java's Math.round takes halves upward, and gives an int.
    default: return (float)sc_to_int(floor(value + 0.5));
    }
}

float sc_pointwise_value(const sc_density *node, float first, float second) {
    switch (node->op) {
    case SC_OP_SQRT: return sqrtf(first);
    case SC_OP_LOG: return (float)logarithm(first);
    case SC_OP_SIGN: return first == 0 || isnan(first) ? first : copysignf(1, first);
    case SC_OP_POW: return (float)power(first, second);
    default:
        return second == 0 ? first
                           : round_to_whole((sc_rounding)node->numbers[0], first / second) * second;
    }
}

float sc_distance_value(const sc_density *node, sc_pos block) {
    float x = fabsf((float)(node->numbers[0] - block.x)),
          y = fabsf((float)(node->numbers[1] - block.y)),
          z = fabsf((float)(node->numbers[2] - block.z));
    switch ((sc_distance_metric)node->numbers[3]) {
    case SC_EUCLIDEAN: return sqrtf(x * x + y * y + z * z);
    case SC_EUCLIDEAN_SQUARED: return x * x + y * y + z * z;
    case SC_MANHATTAN: return x + y + z;
    default: return MAX(MAX(x, y), z);
    }
}

// Returns how many blocks from its start a gradient is read. The range is negative if it runs
// backward.
static double gradient_offset(sc_tiling tiling, double offset, double range) {
    if (tiling == SC_CLAMP_TO_EDGE)
        return sc_clamp(offset, MIN(range, 0), MAX(range, 0));
    double tile = floor(offset / range), within = offset - tile * range;
    return tiling == SC_MIRRORED_REPEAT && fmod(tile, 2) != 0 ? range - within : within;
}

float sc_gradient_value(const sc_density *node, int32_t coordinate) {
    const double *numbers = node->numbers;
    double from = numbers[SC_GRADIENT_FROM];
    double offset = gradient_offset((sc_tiling)numbers[SC_GRADIENT_TILING], coordinate - from,
                                    numbers[SC_GRADIENT_TO] - from);
    return (float)numbers[SC_GRADIENT_FROM_VALUE] +
           (float)offset * (float)numbers[SC_GRADIENT_SLOPE];
}
