#include "sim/base/rounded_sine.h"

enum { TERMS = 80 };

// A number of about 106 bits, whose `high` is the nearest double.
typedef struct {
    double high, low;
} wide;

static wide exact_sum(double a, double b) {
    double sum = a + b, of_b = sum - a;
    return (wide){sum, (a - (sum - of_b)) + (b - of_b)};
}

// Two parts of 26 bits, whose products are exact.
static wide halves(double value) {
    double scaled = value * (0x1p27 + 1), high = scaled - (scaled - value);
    return (wide){high, value - high};
}

static wide plus(wide a, wide b) {
    wide sum = exact_sum(a.high, b.high);
    return exact_sum(sum.high, sum.low + a.low + b.low);
}

static wide times(wide value, double factor) {
    wide a = halves(value.high), b = halves(factor);
    double product = value.high * factor,
           lost = a.high * b.high - product + a.high * b.low + a.low * b.high + a.low * b.low;
    return exact_sum(product, lost + value.low * factor);
}

static wide over(wide value, double divisor) {
    double first = value.high / divisor;
    return exact_sum(first, plus(value, times((wide){first, 0}, -divisor)).high / divisor);
}

// The terms of the two series alternate.
sc_heading sc_heading_of(double radians) {
    wide sums[2] = {0}, term = {1, 0};
    for (int power = 0; power < TERMS; power++) {
        sums[power % 2] = plus(sums[power % 2], term);
        term = over(times(term, power % 2 ? -radians : radians), power + 1);
    }
    return (sc_heading){sums[1].high, sums[0].high};
}
