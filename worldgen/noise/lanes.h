// Vector types for the sources that are compiled once per instruction set, and only for those. The
// build defines SC_TARGET, the name of the instruction set, and SC_WIDTH, the number of doubles in
// a vector, which is 1 for the scalar build.
//
// The few operations that the compiler's vector extensions cannot express are defined here, so that
// no other file depends on an instruction set. None of them rounds differently on any target.
#pragma once

#include "worldgen/noise/noise.h"

#if SC_WIDTH >= 4
#include <immintrin.h>
#endif

// SC_TARGETED(name) appends the target's name, so that each build of a file has its own symbols.
#define SC_PASTE(name, target) name##_##target
#define SC_WITH_TARGET(name, target) SC_PASTE(name, target)
#define SC_TARGETED(name) SC_WITH_TARGET(name, SC_TARGET)

// A vector of doubles, and the same bits as 64-bit integers. Both may alias a plain array.
typedef double sc_doubles __attribute__((vector_size(8 * SC_WIDTH), aligned(8), may_alias));
typedef uint64_t sc_words __attribute__((vector_size(8 * SC_WIDTH), aligned(8), may_alias));

#define SC_SIGN_BIT (1ULL << 63)

// Adding this to a number below 2^51 rounds it to a whole number, which can then be read from the
// low bits of the sum.
#define SC_ROUNDING_BIAS 0x1.8p52

// The vector that starts at `lane` of an array: SC_AT to write it, SC_READ to read it.
#define SC_AT(array, lane) (*(sc_doubles *)((array) + (lane)))
#define SC_READ(array, lane) (*(const sc_doubles *)((array) + (lane)))

// Chooses `yes` or `no` lane by lane. `condition` is a comparison of vectors.
#define SC_SELECT(condition, yes, no) sc_select((sc_words)(condition), yes, no)

// Takes each bit from `yes` where `mask` has it set, and from `no` elsewhere.
static inline sc_doubles sc_select(sc_words mask, sc_doubles yes, sc_doubles no) {
    return (sc_doubles)(((sc_words)yes & mask) | ((sc_words)no & ~mask));
}

// Copies a value into every lane. Subtracting zero keeps a -0, which adding zero would not.
static inline sc_doubles sc_splat(double value) {
    return value - (sc_doubles){0};
}

// Interpolates linearly in each lane, rounding as the game's Mth.lerp does.
static inline sc_doubles sc_lerp_lanes(sc_doubles part, sc_doubles from, sc_doubles to) {
    return from + part * (to - from);
}

// Returns the floor of a value below 2^51 in magnitude. Past that the result may not be the floor,
// but it is the same on every target.
static inline sc_doubles sc_floor_of_any(sc_doubles value) {
    sc_doubles nearest = (value + SC_ROUNDING_BIAS) - SC_ROUNDING_BIAS;
    return SC_SELECT(nearest > value, nearest - 1.0, nearest);
}

// A faster floor, only for values below 2^51 in magnitude. The sign of a zero varies by target.
static inline sc_doubles sc_floor_of_small(sc_doubles value) {
#if SC_WIDTH == 8
    return _mm512_floor_pd(value);
#elif SC_WIDTH == 4
    return _mm256_floor_pd(value);
#else
    return sc_floor_of_any(value);
#endif
}

// Returns a bit for each lane whose value is at least `low` and below `high`.
static inline uint64_t sc_bits_between(sc_doubles value, double low, double high) {
#if SC_WIDTH == 8
    return _mm512_mask_cmp_pd_mask(_mm512_cmp_pd_mask(value, sc_splat(low), _CMP_GE_OQ), value,
                                   sc_splat(high), _CMP_LT_OQ);
#elif SC_WIDTH == 4
    return (uint64_t)_mm256_movemask_pd((sc_doubles)((value >= low) & (value < high)));
#else
    uint64_t bits = 0;
    for (int i = 0; i < SC_WIDTH; i++)
        bits |= (uint64_t)((value[i] >= low) & (value[i] < high)) << i;
    return bits;
#endif
}

// Rounds each lane to a float if `is_single` is set, as sc_narrow does.
static inline sc_doubles sc_narrow_lanes(sc_doubles value, bool is_single) {
    typedef float floats __attribute__((vector_size(4 * SC_WIDTH)));
    return is_single ? __builtin_convertvector(__builtin_convertvector(value, floats), sc_doubles)
                     : value;
}
