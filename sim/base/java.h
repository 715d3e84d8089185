// Java's arithmetic, wherever C's differs from it or is undefined, and the game's own maths helpers
// (its class Mth).
#pragma once

#include <math.h>
#include <stdbool.h>
#include <stdint.h>

// These four add and multiply as Java's int and long do: they wrap on overflow, which in C is
// undefined.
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

// Casts as Java's (int) does: NaN gives 0, and values out of range saturate.
static inline int32_t sc_to_int(double value) {
    if (fabs(value) < 2147483648.0)
        return (int32_t)value;
    if (isnan(value))
        return 0;
    return value < 0 ? INT32_MIN : INT32_MAX;
}

// Casts as Java's (long) does: NaN gives 0, and values out of range saturate.
static inline int64_t sc_to_long(double value) {
    if (fabs(value) < 9223372036854775808.0)
        return (int64_t)value;
    if (isnan(value))
        return 0;
    return value < 0 ? INT64_MIN : INT64_MAX;
}

// Rounds down to an int, saturating as sc_to_int does.
static inline int32_t sc_floor(double value) {
    int32_t truncated = sc_to_int(value);
    return value < truncated && truncated != INT32_MIN ? truncated - 1 : truncated;
}

// Divides and rounds down, as Math.floorDiv does. The divisor must be positive.
static inline int32_t sc_floor_div(int32_t value, int32_t divisor) {
    return value / divisor - (value % divisor < 0);
}

// Returns a remainder that is never negative, as Math.floorMod does. The divisor must be positive.
static inline int32_t sc_floor_mod(int32_t value, int32_t divisor) {
    int32_t remainder = value % divisor;
    return remainder < 0 ? remainder + divisor : remainder;
}

// Returns the lesser, as Math.min does: NaN wins, and -0 is less than 0.
static inline double sc_min(double a, double b) {
    return isnan(a) || a < b || (a == b && signbit(a)) ? a : b;
}

// Returns the greater, as Math.max does: NaN wins, and 0 is greater than -0.
static inline double sc_max(double a, double b) {
    return isnan(a) || a > b || (a == b && signbit(b)) ? a : b;
}

// Limits a value to a range. NaN passes through.
static inline double sc_clamp(double value, double low, double high) {
    return value < low ? low : sc_min(value, high);
}

// Interpolates linearly: a `part` of 0 gives `from`, and of 1 gives `to`.
static inline double sc_lerp(double part, double from, double to) {
    return from + part * (to - from);
}

// Maps a value linearly from one range to another.
static inline double sc_map(double value, double from_low, double from_high, double to_low,
                            double to_high) {
    return sc_lerp((value - from_low) / (from_high - from_low), to_low, to_high);
}

// Maps as sc_map does, but a value outside the first range gives an end of the second.
static inline double sc_clamped_map(double value, double from_low, double from_high, double to_low,
                                    double to_high) {
    double part = (value - from_low) / (from_high - from_low);
    if (part < 0)
        return to_low;
    if (part > 1)
        return to_high;
    return sc_lerp(part, to_low, to_high);
}

// The game's sine table divides a full turn into this many steps.
enum { SC_SINE_STEPS = 65536 };
#define SC_SINE_STEPS_PER_RADIAN 10430.378350470453
#define SC_PI_FLOAT 3.14159274F

// The sine at each step. scripts/tables writes the array at build time.
extern const float sc_sine_table[SC_SINE_STEPS];

// Returns the sine from the game's table (Mth.sin), which is coarser than libm's.
static inline float sc_sin(double radians) {
    return sc_sine_table[sc_to_long(radians * SC_SINE_STEPS_PER_RADIAN) & (SC_SINE_STEPS - 1)];
}

// Returns the cosine from the same table (Mth.cos), by looking a quarter of a turn ahead.
static inline float sc_cos(double radians) {
    return sc_sine_table[sc_to_long(radians * SC_SINE_STEPS_PER_RADIAN + 16384.0) &
                         (SC_SINE_STEPS - 1)];
}

// For sc_atan2: the arcsine of i / 256, and the cosine of that angle.
extern const double sc_arcsine_table[257], sc_arcsine_cosines[257];

// Estimates 1 / sqrt(value) as the game does: a first guess from the bits, and one step of Newton's
// method.
double sc_fast_inverse_sqrt(double value);

// Returns the game's own approximation of atan2 (Mth.atan2), which differs from libm's.
double sc_atan2(double y, double x);

// Brings an angle into the range from -180 up to, but not including, 180.
static inline double sc_wrap_degrees(double degrees) {
    double wrapped = fmod(degrees, 360);
    if (wrapped >= 180)
        return wrapped - 360;
    if (wrapped < -180)
        return wrapped + 360;
    return wrapped;
}

// This is a float, as in the game, so a float angle times it is rounded to a float.
#define SC_RADIANS_PER_DEGREE 0.017453292F

// Returns String.hashCode of UTF-8 text, which Java computes over UTF-16 units. Text that is not
// UTF-8 gives 0.
int32_t sc_string_hash(const char *text);

// Stands in for Math.sin, for angles of a few turns. It is the same on every machine, but its last
// bits may differ from Java's. Where those matter, use sc_rounded_sin_cos.
double sc_fine_sin(double radians);

// Returns StrictMath.log of a positive normal number. libm's can differ from it in the last bit.
double sc_strict_log(double value);
