#include "sim/base/power.h"

#include "sim/base/java.h"

#include <glib.h>

double sc_logarithm(double value) {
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
        return exponential(exponent * sc_logarithm(base));
    double product = 1;
    for (int32_t i = sc_to_int(fabs(exponent)); i > 0; i--)
        product *= base;
    return exponent < 0 ? 1 / product : product;
}

double sc_power(double base, double exponent) {
    if (base < 0 && isfinite(base) && exponent != floor(exponent))
        return NAN;
    double magnitude = power_of_magnitude(fabs(base), exponent);
    return signbit(base) && fabs(fmod(exponent, 2)) == 1 ? -magnitude : magnitude;
}
