// Vectors in the precision in which an octave is blended, and the look-up of Perlin gradients for
// them. They hold floats if the including file defines SC_FLOAT_OCTAVES, and otherwise doubles.
#pragma once

#include "worldgen/noise/lanes.h"

// A number in that precision, and its bits.
#ifdef SC_FLOAT_OCTAVES
typedef float sc_real;
typedef uint32_t sc_real_bits;
#else
typedef double sc_real;
typedef uint64_t sc_real_bits;
#endif

// The bits in such a number, and the bytes and the numbers in a vector of them.
enum {
    SC_REAL_BITS = 8 * sizeof(sc_real),
    SC_REAL_BYTES = SC_WIDTH == 1 ? sizeof(sc_real) : SC_WIDTH * sizeof(double),
    SC_REAL_WIDTH = SC_REAL_BYTES / sizeof(sc_real),
};

// A whole vector of them, its bits, and as many of them as a vector has doubles.
typedef sc_real sc_reals __attribute__((vector_size(SC_REAL_BYTES), aligned(4), may_alias));
typedef sc_real_bits sc_real_words
    __attribute__((vector_size(SC_REAL_BYTES), aligned(4), may_alias));
typedef sc_real sc_narrowed
    __attribute__((vector_size(sizeof(sc_real) * SC_WIDTH), aligned(4), may_alias));

// The vector that starts at `lane` of an array of sc_real, to write or to read.
#define SC_REALS_AT(array, lane) (*(sc_reals *)((array) + (lane)))
#define SC_READ_REALS(array, lane) (*(const sc_reals *)((array) + (lane)))

// Rounds a vector of doubles to that precision, and stores it from `lane` on.
static inline void sc_store_narrowed(sc_real *array, int32_t lane, sc_doubles values) {
    *(sc_narrowed *)(array + lane) = __builtin_convertvector(values, sc_narrowed);
}

// The gradients are looked up through what follows. It has one interface and two layouts: AVX-512
// looks up 32 lanes at once and keeps flags as mask registers do, and the other targets go lane by
// lane.
//
// - sc_shorts holds the SC_SHORTS 16-bit numbers that can be looked up in a table at once.
// - sc_indices holds a table index for each lane of a batch. sc_store_indices stores a vector of
//   them from `lane` on, and sc_read_indices loads an sc_shorts of them.
// - sc_look_up reads a table of 256 entries, by the low byte of each index.
// - sc_lane_flags holds 64 flags for each lane of a batch. sc_set_lane_flags sets 16 of them from
//   `first` on, and must be called with 0 first. Only the low four flags of each byte are usable.
// - sc_select_by_flag chooses between two vectors by the flag numbered `which`, and sc_negate_if
//   negates the lanes that have that flag set.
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

#ifdef SC_FLOAT_OCTAVES
typedef __mmask16 sc_flag_mask __attribute__((may_alias, aligned(1)));
#define SC_LOAD_MASK "kmovw %1, %0"
#define SC_MASKED(operation) _mm512_mask_##operation##_ps
#else
typedef __mmask8 sc_flag_mask;
#define SC_LOAD_MASK "kmovb %1, %0"
#define SC_MASKED(operation) _mm512_mask_##operation##_pd
#endif

// Loads one flag of a vector's lanes. This is assembly because gcc would load the mask through a
// general register, which takes an execution port that the vector arithmetic needs.
static inline sc_flag_mask sc_lane_flag_mask(sc_lane_flags all, int32_t lane, int which) {
    sc_flag_mask mask;
    __asm__(SC_LOAD_MASK : "=Yk"(mask) : "m"(*(sc_flag_mask *)&all[which][(uint32_t)lane / 8]));
    return mask;
}

static inline sc_reals sc_select_by_flag(sc_lane_flags all, int32_t lane, int which, sc_reals off,
                                         sc_reals on) {
    return SC_MASKED(blend)(sc_lane_flag_mask(all, lane, which), off, on);
}

static inline sc_reals sc_negate_if(sc_lane_flags all, int32_t lane, int which, sc_reals value) {
    return SC_MASKED(xor)(value, sc_lane_flag_mask(all, lane, which), value, -(sc_reals){0});
}

#else

enum { SC_SHORTS = 1 };
typedef uint32_t sc_shorts;
typedef uint64_t sc_indices[SC_LANES];
typedef sc_real_bits sc_lane_flags[SC_LANES];

static inline void sc_store_indices(sc_indices indices, int32_t lane, sc_words low_bits) {
    *(sc_words *)(indices + lane) = low_bits;
}

static inline sc_shorts sc_read_indices(const sc_indices indices, int32_t lane) {
    return (sc_shorts)indices[lane];
}

static inline sc_shorts sc_look_up(const uint16_t *table, sc_shorts indices) {
    return table[indices & 255];
}

// Returns the bit that holds a flag. Flags that are past the end of a word go round again, in the
// high half of each byte.
static inline int sc_flag_bit(int which) {
    return which % SC_REAL_BITS + which / SC_REAL_BITS * 4;
}

static inline void sc_set_lane_flags(sc_lane_flags all, int32_t lane, int first, sc_shorts bits) {
    all[lane] = (first ? all[lane] : 0) | (sc_real_bits)bits << sc_flag_bit(first);
}

// Returns words whose sign bits are one flag of a vector's lanes.
static inline sc_real_words sc_flag_as_sign(sc_lane_flags all, int32_t lane, int which) {
    return *(sc_real_words *)(all + lane) << (SC_REAL_BITS - 1 - sc_flag_bit(which));
}

static inline sc_reals sc_select_by_flag(sc_lane_flags all, int32_t lane, int which, sc_reals off,
                                         sc_reals on) {
#if SC_WIDTH == 4 && defined(SC_FLOAT_OCTAVES)
    return _mm256_blendv_ps(off, on, (sc_reals)sc_flag_as_sign(all, lane, which));
#elif SC_WIDTH == 4
    return _mm256_blendv_pd(off, on, (sc_reals)sc_flag_as_sign(all, lane, which));
#else
    sc_real_words mask = -(*(sc_real_words *)(all + lane) >> sc_flag_bit(which) & 1);
    return (sc_reals)(((sc_real_words)on & mask) | ((sc_real_words)off & ~mask));
#endif
}

static inline sc_reals sc_negate_if(sc_lane_flags all, int32_t lane, int which, sc_reals value) {
    const sc_real_bits sign = (sc_real_bits)1 << (SC_REAL_BITS - 1);
    return (sc_reals)((sc_real_words)value ^ (sc_flag_as_sign(all, lane, which) & sign));
}

#endif
