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

// The rest looks up Perlin gradients. It has one interface and two layouts: AVX-512 looks up 32
// lanes at once and keeps flags as mask registers do, and the other targets go lane by lane.
//
// - sc_shorts holds the SC_SHORTS 16-bit numbers that can be looked up in a table at once.
// - sc_indices holds a table index for each lane of a batch. sc_store_indices stores a vector of
//   them from `lane` on, and sc_read_indices loads an sc_shorts of them.
// - sc_look_up reads a table of 256 entries, by the low byte of each index.
// - sc_lane_flags holds 64 flags for each lane of a batch. sc_set_lane_flags sets 16 of them from
//   `first` on, and must be called with 0 first. Only the low four flags of each byte are usable.
// - sc_select_by_flag chooses between two vectors by the flag numbered `which`, and sc_negate_if
// negates the
//   lanes that have that flag set.
#if SC_WIDTH == 8

enum { SC_SHORTS = 32 };
typedef uint16_t sc_shorts __attribute__((vector_size(64), aligned(2), may_alias));
typedef uint16_t sc_indices[SC_LANES];
typedef uint8_t sc_lane_flags[64][SC_LANES / 8];

static inline void sc_store_indices(sc_indices indices, int32_t lane, sc_words low_bits) {
    _mm_storeu_si128((__m128i *)(indices + lane), _mm512_cvtepi64_epi16((__m512i)low_bits));
}

static inline sc_shorts sc_read_indices(const sc_indices indices, int32_t lane) {
    return *(const sc_shorts *)(indices + lane);
}

// Reads a table of 64 entries, by the low six bits of each index.
static inline __m512i sc_look_up_in_64(const uint16_t *table, __m512i index) {
    return _mm512_permutex2var_epi16(_mm512_loadu_si512(table), index,
                                     _mm512_loadu_si512(table + 32));
}

// Looks up all four quarters of the table, and chooses among them by bits 6 and 7 of each index.
static inline sc_shorts sc_look_up(const uint16_t *table, sc_shorts indices) {
    __m512i at = (__m512i)indices;
    __mmask32 odd = _mm512_movepi16_mask((__m512i)(indices << 9)),
              upper = _mm512_movepi16_mask((__m512i)(indices << 8));
    return (sc_shorts)_mm512_mask_blend_epi16(
        upper,
        _mm512_mask_blend_epi16(odd, sc_look_up_in_64(table, at), sc_look_up_in_64(table + 64, at)),
        _mm512_mask_blend_epi16(odd, sc_look_up_in_64(table + 128, at),
                                sc_look_up_in_64(table + 192, at)));
}

static inline void sc_set_lane_flags(sc_lane_flags all, int32_t lane, int first, sc_shorts bits) {
#pragma GCC unroll 8
    for (int i = 0; i < 8; i++) {
        int bit = i / 4 * 8 + i % 4;
        __mmask32 on = _mm512_test_epi16_mask((__m512i)bits, _mm512_set1_epi16((short)(1 << bit)));
        __builtin_memcpy(&all[first + bit][lane / 8], &on, sizeof on);
    }
}

// Loads one flag of eight lanes. This is assembly because gcc would load the mask through a general
// register, which takes an execution port that the vector arithmetic needs.
static inline __mmask8 sc_lane_flag_mask(sc_lane_flags all, int32_t lane, int which) {
    __mmask8 mask;
    __asm__("kmovb %1, %0" : "=Yk"(mask) : "m"(all[which][(uint32_t)lane / 8]));
    return mask;
}

static inline sc_doubles sc_select_by_flag(sc_lane_flags all, int32_t lane, int which,
                                           sc_doubles off, sc_doubles on) {
    return _mm512_mask_blend_pd(sc_lane_flag_mask(all, lane, which), off, on);
}

static inline sc_doubles sc_negate_if(sc_lane_flags all, int32_t lane, int which,
                                      sc_doubles value) {
    return _mm512_mask_xor_pd(value, sc_lane_flag_mask(all, lane, which), value, sc_splat(-0.0));
}

#else

enum { SC_SHORTS = 1 };
typedef uint32_t sc_shorts;
typedef uint64_t sc_indices[SC_LANES], sc_lane_flags[SC_LANES];

static inline void sc_store_indices(sc_indices indices, int32_t lane, sc_words low_bits) {
    *(sc_words *)(indices + lane) = low_bits;
}

static inline sc_shorts sc_read_indices(const sc_indices indices, int32_t lane) {
    return (sc_shorts)indices[lane];
}

static inline sc_shorts sc_look_up(const uint16_t *table, sc_shorts indices) {
    return table[indices & 255];
}

static inline void sc_set_lane_flags(sc_lane_flags all, int32_t lane, int first, sc_shorts bits) {
    all[lane] = (first ? all[lane] : 0) | (uint64_t)bits << first;
}

static inline sc_doubles sc_select_by_flag(sc_lane_flags all, int32_t lane, int which,
                                           sc_doubles off, sc_doubles on) {
    sc_words bits = *(sc_words *)(all + lane);
#if SC_WIDTH == 4
    return _mm256_blendv_pd(off, on, (sc_doubles)(bits << (63 - which)));
#else
    return sc_select(-(bits >> which & 1), on, off);
#endif
}

static inline sc_doubles sc_negate_if(sc_lane_flags all, int32_t lane, int which,
                                      sc_doubles value) {
    return (sc_doubles)((sc_words)value ^
                        (*(sc_words *)(all + lane) << (63 - which) & SC_SIGN_BIT));
}

#endif
