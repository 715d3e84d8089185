// Unverified: of these, the vanilla pack has only the Euclidean distance and the gradient that is
// clamped, so no capture checks the rest.
#include "worldgen/density/pointwise.h"

#include "sim/base/power.h"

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
    case SC_OP_LOG: return (float)sc_logarithm(first);
    case SC_OP_SIGN: return first == 0 || isnan(first) ? first : copysignf(1, first);
    case SC_OP_POW: return (float)sc_power(first, second);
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
