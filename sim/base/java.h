// Java's arithmetic, wherever C's differs from it or is undefined.
#pragma once

#include <math.h>
#include <stdbool.h>
#include <stdint.h>

static inline int32_t sc_wrap_add32(int32_t a, int32_t b) {
    return (int32_t)((uint32_t)a + (uint32_t)b);
}
static inline int32_t sc_wrap_mul32(int32_t a, int32_t b) {
    return (int32_t)((uint32_t)a * (uint32_t)b);
}
static inline int64_t sc_wrap_add64(int64_t a, int64_t b) {
    return (int64_t)((uint64_t)a + (uint64_t)b);
}
static inline int64_t sc_wrap_mul64(int64_t a, int64_t b) {
    return (int64_t)((uint64_t)a * (uint64_t)b);
}

// Java's (int): NaN gives 0 and the ends saturate.
static inline int32_t sc_to_int(double value) {
    if (fabs(value) < 2147483648.0)
        return (int32_t)value;
    return isnan(value) ? 0 : value < 0 ? INT32_MIN : INT32_MAX;
}

// Java's (long).
static inline int64_t sc_to_long(double value) {
    if (fabs(value) < 9223372036854775808.0)
        return (int64_t)value;
    return isnan(value) ? 0 : value < 0 ? INT64_MIN : INT64_MAX;
}

static inline int32_t sc_floor(double value) {
    int32_t truncated = sc_to_int(value);
    return value < truncated && truncated != INT32_MIN ? truncated - 1 : truncated;
}

// For a positive divisor.
static inline int32_t sc_floor_div(int32_t value, int32_t divisor) {
    return value / divisor - (value % divisor < 0);
}

// For a positive divisor.
static inline int32_t sc_floor_mod(int32_t value, int32_t divisor) {
    int32_t remainder = value % divisor;
    return remainder < 0 ? remainder + divisor : remainder;
}

// Math.min: NaN wins, and -0 is less than 0.
static inline double sc_min(double a, double b) {
    return isnan(a) || a < b || (a == b && signbit(a)) ? a : b;
}

// Math.max: NaN wins, and 0 is greater than -0.
static inline double sc_max(double a, double b) {
    return isnan(a) || a > b || (a == b && signbit(b)) ? a : b;
}

// NaN passes through.
static inline double sc_clamp(double value, double low, double high) {
    return value < low ? low : sc_min(value, high);
}

static inline double sc_lerp(double part, double from, double to) {
    return from + part * (to - from);
}

// Carries a value from one range to another.
static inline double sc_map(double value, double from_low, double from_high, double to_low,
                            double to_high) {
    return sc_lerp((value - from_low) / (from_high - from_low), to_low, to_high);
}

static inline double sc_clamped_map(double value, double from_low, double from_high, double to_low,
                                    double to_high) {
    double part = (value - from_low) / (from_high - from_low);
    return part < 0 ? to_low : part > 1 ? to_high : sc_lerp(part, to_low, to_high);
}

enum { SC_SINE_STEPS = 65536 };
#define SC_SINE_STEPS_PER_RADIAN 10430.378350470453
#define SC_PI_FLOAT 3.14159274F

extern const float sc_sine_table[SC_SINE_STEPS];

// The game's table sine, not libm's.
static inline float sc_sin(double radians) {
    return sc_sine_table[sc_to_long(radians * SC_SINE_STEPS_PER_RADIAN) & (SC_SINE_STEPS - 1)];
}

static inline float sc_cos(double radians) {
    return sc_sine_table[sc_to_long(radians * SC_SINE_STEPS_PER_RADIAN + 16384.0) &
                         (SC_SINE_STEPS - 1)];
}

extern const double sc_arcsine_table[257], sc_arcsine_cosines[257];

// The game's estimate of 1 / sqrt(value): a guess from the bits, and one step of Newton's method.
double sc_rough_inverse_root(double value);

// The game's own approximation, not libm's.
double sc_atan2(double y, double x);

// Into -180 up to 180.
static inline double sc_wrap_degrees(double degrees) {
    double wrapped = fmod(degrees, 360);
    return wrapped >= 180 ? wrapped - 360 : wrapped < -180 ? wrapped + 360 : wrapped;
}

#define SC_RADIANS_PER_DEGREE 0.017453292F

// String.hashCode of UTF-8 text: Java hashes UTF-16 units. Text that is not UTF-8 gives 0.
int32_t sc_string_hash(const char *text);

// Math.sin, for angles of a few turns, but for its last bits. sc_heading_of has those too.
double sc_fine_sin(double radians);

// StrictMath.log, for a positive normal number. libm's differs from it in the last bit.
double sc_strict_log(double value);
