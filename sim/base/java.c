#include "sim/base/java.h"

#include <glib.h>

int32_t sc_string_hash(const char *text) {
    glong count = 0;
    g_autofree gunichar2 *units = g_utf8_to_utf16(text, -1, NULL, &count, NULL);
    int32_t hash = 0;
    for (glong i = 0; units && i < count; i++)
        hash = sc_wrap_add32(sc_wrap_mul32(hash, 31), units[i]);
    return hash;
}

// Java specifies the result by fdlibm's method, so its coefficients, its three ranges and the order
// of its roundings are all behaviour. Here value = 2^exponent * (1 + f).
double sc_strict_log(double value) {
    static const double ln2_high = 6.93147180369123816490e-01, ln2_low = 1.90821492927058770002e-10;
    static const double odd[] = {6.666666666666735130e-01, 2.857142874366239149e-01,
                                 1.818357216161805012e-01, 1.479819860511658591e-01};
    static const double even[] = {3.999999999940941908e-01, 2.222219843214978396e-01,
                                  1.531383769920937332e-01};
    int exponent;
    double mantissa = 2 * frexp(value, &exponent);
    int32_t top_bits = (int32_t)((mantissa - 1) * 0x1p20);
    // The constants compared with `top_bits` are the first 20 fraction bits of a mantissa. This one
    // is the square root of 2, above which the mantissa is halved to keep f small.
    bool above_root_two = top_bits >= 0x6A09C;
    double f = (above_root_two ? mantissa / 2 : mantissa) - 1;
    if (!above_root_two)
        exponent--;
    double high = exponent * ln2_high, low = exponent * ln2_low;
    if (top_bits == 0 || top_bits >= 0xFFFFE)
        return high - ((f * f * (0.5 - 1.0 / 3 * f) - low) - f);
    double s = f / (2 + f), s2 = s * s, s4 = s2 * s2, half_square = 0.5 * f * f;
    double rest = s2 * (odd[0] + s4 * (odd[1] + s4 * (odd[2] + s4 * odd[3]))) +
                  s4 * (even[0] + s4 * (even[1] + s4 * even[2]));
    if (top_bits >= 0x6147A && top_bits <= 0x6B851)
        return high - ((half_square - (s * (half_square + rest) + low)) - f);
    return high - ((s * (f - rest) - low) - f);
}

double sc_fast_inverse_sqrt(double value) {
    union {
        double number;
        int64_t bits;
    } guess = {value};
    // Halving and negating the exponent gives a first guess; the constant corrects its bias.
    guess.bits = 6910469410427058090LL - (guess.bits >> 1);
    return guess.number * (1.5 - 0.5 * value * guess.number * guess.number);
}

double sc_atan2(double y, double x) {
    double squared = x * x + y * y;
    if (!isfinite(squared))
        return NAN;
    // The angle is folded into the first eighth of a turn, and corrected from the nearest entry.
    double scale = sc_fast_inverse_sqrt(squared), large = fmax(fabs(x), fabs(y)) * scale,
           small = fmin(fabs(x), fabs(y)) * scale;
    int step = (int)rint(small * 256);
    double rest = small * sc_arcsine_cosines[step] - large * (step / 256.0);
    double angle = sc_arcsine_table[step] + (6 + rest * rest) * rest * 0.16666666666666666;
    if (fabs(y) > fabs(x))
        angle = M_PI_2 - angle;
    if (x < 0)
        angle = M_PI - angle;
    return y < 0 ? -angle : angle;
}

// Takes whole half turns off the angle and sums the Taylor series of the rest. The small constant
// is what M_PI lacks of pi.
double sc_fine_sin(double radians) {
    double half_turns = rint(radians / M_PI);
    double rest = radians - half_turns * M_PI - half_turns * 1.2246467991473532e-16, series = 1;
    for (int n = 24; n > 0; n -= 2)
        series = 1 - series * rest * rest / (n * (n + 1));
    return sc_to_long(half_turns) & 1 ? -rest * series : rest * series;
}
