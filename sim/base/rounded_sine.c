// Sums the Taylor series of sine and cosine in double-double arithmetic, where a number is the sum
// of two doubles. The expressions below recover rounding errors, so those that look as if they
// cancel must not be simplified.
#include "sim/base/rounded_sine.h"

enum { TERMS = 80 };

// A number of about 106 bits, whose `high` is the nearest double.
typedef struct {
    double high, low;
} double_double;

// Returns the rounded sum and what the rounding lost (Knuth's two-sum).
static double_double exact_sum(double a, double b) {
    double sum = a + b, of_b = sum - a;
    return (double_double){sum, (a - (sum - of_b)) + (b - of_b)};
}

// Splits a double into two parts of 26 bits, whose products are exact (Veltkamp's method).
static double_double split(double value) {
    double scaled = value * (0x1p27 + 1), high = scaled - (scaled - value);
    return (double_double){high, value - high};
}

static double_double plus(double_double a, double_double b) {
    double_double sum = exact_sum(a.high, b.high);
    return exact_sum(sum.high, sum.low + a.low + b.low);
}

static double_double times(double_double value, double factor) {
    double_double a = split(value.high), b = split(factor);
    double product = value.high * factor,
           lost = a.high * b.high - product + a.high * b.low + a.low * b.high + a.low * b.low;
    return exact_sum(product, lost + value.low * factor);
}

static double_double divided_by(double_double value, double divisor) {
    double first = value.high / divisor;
    return exact_sum(first, plus(value, times((double_double){first, 0}, -divisor)).high / divisor);
}

// Even powers go to the cosine and odd ones to the sine, and the sign flips after each pair.
sc_sin_cos sc_rounded_sin_cos(double radians) {
    double_double sums[2] = {0}, term = {1, 0};
    for (int power = 0; power < TERMS; power++) {
        sums[power % 2] = plus(sums[power % 2], term);
        term = divided_by(times(term, power % 2 ? -radians : radians), power + 1);
    }
    return (sc_sin_cos){sums[1].high, sums[0].high};
}
