// The game's random sources (RandomSource), and the ways in which it derives their seeds.
//
// Every draw is behaviour: never add, drop or reorder one. C leaves the order of a call's arguments
// and of most operators' operands open, so give each draw a statement of its own.
#pragma once

#include "sim/base/java.h"

#include <simctl/generate.h>

#include <assert.h>
#include <stdbool.h>

// The kinds differ in their generator, and in how they make numbers from its bits.
typedef enum {
    SC_RANDOM_LEGACY,    // LegacyRandomSource: java.util.Random's generator
    SC_RANDOM_XOROSHIRO, // XoroshiroRandomSource: xoroshiro128++
    // Xoroshiro's bits fed through the legacy formulas, as the game's WorldgenRandom does to
    // decorate a chunk.
    SC_RANDOM_XOROSHIRO_BITS,
} sc_random_kind;

// The whole state of a generator, which may be copied. A legacy one uses only 48 bits of `low`.
typedef struct {
    uint64_t low, high;
    double spare_gaussian; // the second of the last pair, since Gaussians are made two at a time
    bool has_spare_gaussian;
    sc_random_kind kind;
} sc_random;

// Gives each position or name a generator of its own (the game's PositionalRandomFactory).
typedef struct {
    uint64_t low, high;
    sc_random_kind kind;
} sc_random_factory;

// java.util.Random is a linear congruential generator of 48 bits, with this multiplier.
#define SC_LEGACY_MULTIPLIER 0x5DEECE66DULL
#define SC_LEGACY_MASK ((1ULL << 48) - 1)

// The fraction bits of the two ratios, with which the game widens a seed to 128 bits.
#define SC_GOLDEN_RATIO_64 0x9E3779B97F4A7C15ULL
#define SC_SILVER_RATIO_64 0x6A09E667F3BCC909ULL

// Scrambles a seed, so that similar seeds give unrelated states. This is SplitMix64's last step.
static inline uint64_t sc_mix_stafford13(uint64_t value) {
    value = (value ^ (value >> 30)) * 0xBF58476D1CE4E5B9ULL;
    value = (value ^ (value >> 27)) * 0x94D049BB133111EBULL;
    return value ^ (value >> 31);
}

// Returns a xoroshiro generator with exactly that state.
static inline sc_random sc_random_xoroshiro(uint64_t low, uint64_t high) {
    // The all-zero state would never leave zero.
    bool stuck = (low | high) == 0;
    return (sc_random){.low = stuck ? SC_GOLDEN_RATIO_64 : low,
                       .high = stuck ? SC_SILVER_RATIO_64 : high,
                       .kind = SC_RANDOM_XOROSHIRO};
}

// Returns a generator seeded as the game seeds that kind from one number.
static inline sc_random sc_random_seeded(sc_random_kind kind, int64_t seed) {
    if (kind == SC_RANDOM_LEGACY)
        return (sc_random){.low = ((uint64_t)seed ^ SC_LEGACY_MULTIPLIER) & SC_LEGACY_MASK,
                           .kind = kind};
    uint64_t low = (uint64_t)seed ^ SC_SILVER_RATIO_64;
    sc_random random =
        sc_random_xoroshiro(sc_mix_stafford13(low), sc_mix_stafford13(low + SC_GOLDEN_RATIO_64));
    random.kind = kind;
    return random;
}

// Rotates by 1 to 63 bits.
static inline uint64_t sc_rotate_left(uint64_t value, int bits) {
    return value << bits | value >> (64 - bits);
}

// Advances xoroshiro128++ once, and returns its 64 bits.
static inline uint64_t sc_xoroshiro_step(sc_random *random) {
    uint64_t low = random->low, mixed = random->high ^ low;
    uint64_t result = sc_rotate_left(low + random->high, 17) + low;
    random->low = sc_rotate_left(low, 49) ^ mixed ^ (mixed << 21);
    random->high = sc_rotate_left(mixed, 28);
    return result;
}

// Advances the generator once, and returns the top `bits` bits, from 1 to 32.
static inline int32_t sc_random_bits(sc_random *random, int bits) {
    if (random->kind != SC_RANDOM_LEGACY)
        return (int32_t)(sc_xoroshiro_step(random) >> (64 - bits));
    random->low = (random->low * SC_LEGACY_MULTIPLIER + 11) & SC_LEGACY_MASK;
    return (int32_t)(random->low >> (48 - bits));
}

// Draws any 32-bit number: nextInt().
static inline int32_t sc_random_int(sc_random *random) {
    return random->kind == SC_RANDOM_XOROSHIRO ? (int32_t)sc_xoroshiro_step(random)
                                               : sc_random_bits(random, 32);
}

// Draws a number below `bound` by Lemire's method: it takes the high half of a product, and draws
// again in the few cases that would bias the result.
static inline int32_t sc_xoroshiro_below(sc_random *random, uint32_t bound) {
    uint64_t product;
    do {
        product = (uint64_t)(uint32_t)sc_xoroshiro_step(random) * bound;
    } while ((uint32_t)product < bound && (uint32_t)product < (0U - bound) % bound);
    return (int32_t)(product >> 32);
}

// Draws a number from 0 to `bound` - 1: nextInt(bound).
static inline int32_t sc_random_below(sc_random *random, int32_t bound) {
    assert(bound > 0);
    if (random->kind == SC_RANDOM_XOROSHIRO)
        return sc_xoroshiro_below(random, (uint32_t)bound);
    if ((bound & (bound - 1)) == 0)
        return (int32_t)(((int64_t)bound * sc_random_bits(random, 31)) >> 31);
    for (;;) {
        int32_t bits = sc_random_bits(random, 31), value = bits % bound;
        // The sum overflows if `bits` is in the last, incomplete run of `bound` values.
        if (sc_wrap_add32(bits - value, bound - 1) >= 0)
            return value;
    }
}

// Draws a number from `low` to `high`. It draws even if the two are equal.
static inline int32_t sc_random_inclusive(sc_random *random, int32_t low, int32_t high) {
    return low + sc_random_below(random, high - low + 1);
}

// Draws any 64-bit number: nextLong().
static inline int64_t sc_random_long(sc_random *random) {
    if (random->kind == SC_RANDOM_XOROSHIRO)
        return (int64_t)sc_xoroshiro_step(random);
    int64_t high = sc_random_bits(random, 32);
    return sc_wrap_add64(sc_wrap_mul64(high, 1LL << 32), sc_random_bits(random, 32));
}

// Draws true or false: nextBoolean().
static inline bool sc_random_bool(sc_random *random) {
    return random->kind == SC_RANDOM_XOROSHIRO ? (sc_xoroshiro_step(random) & 1) != 0
                                               : sc_random_bits(random, 1) != 0;
}

// Draws a float from 0 up to, but not including, 1: nextFloat().
static inline float sc_random_float(sc_random *random) {
    return (float)sc_random_bits(random, 24) * 0x1p-24F;
}

// Draws a float evenly between `low` and `high`.
static inline float sc_random_between(sc_random *random, float low, float high) {
    return sc_random_float(random) * (high - low) + low;
}

// Draws a double from 0 up to, but not including, 1: nextDouble().
static inline double sc_random_double(sc_random *random) {
    if (random->kind == SC_RANDOM_XOROSHIRO)
        return (double)(sc_xoroshiro_step(random) >> 11) * 0x1p-53;
    int64_t high = sc_random_bits(random, 26);
    return (double)((high << 27) + sc_random_bits(random, 27)) * 0x1p-53;
}

// Draws from a triangular distribution that peaks at `middle` and reaches `spread` to each side.
static inline double sc_random_triangle(sc_random *random, double middle, double spread) {
    double first = sc_random_double(random);
    return middle + spread * (first - sc_random_double(random));
}

// Hashes a position as the game does (Mth.getSeed). The product with x wraps at 32 bits, and the
// one with z does not.
static inline int64_t sc_position_seed(int32_t x, int32_t y, int32_t z) {
    uint64_t mixed = (uint64_t)(sc_wrap_mul32(x, 3129871) ^ ((int64_t)z * 116129781) ^ y);
    return (int64_t)(mixed * mixed * 42317861 + mixed * 11) >> 16;
}

// Returns the factory's generator for a position.
static inline sc_random sc_random_at(const sc_random_factory *factory, int32_t x, int32_t y,
                                     int32_t z) {
    uint64_t seed = (uint64_t)sc_position_seed(x, y, z) ^ factory->low;
    return factory->kind == SC_RANDOM_LEGACY ? sc_random_seeded(SC_RANDOM_LEGACY, (int64_t)seed)
                                             : sc_random_xoroshiro(seed, factory->high);
}

// Draws from the standard normal distribution: nextGaussian(). Every second call returns the spare
// value and leaves the generator where it is.
double sc_random_gaussian(sc_random *random);

// Advances the generator by that many steps.
void sc_random_skip(sc_random *random, int32_t draws);

// Makes a factory from the generator's next draws: forkPositional(). The kind must not be
// SC_RANDOM_XOROSHIRO_BITS.
sc_random_factory sc_random_fork_factory(sc_random *random);

// Returns the factory's generator for a name: fromHashOf(name).
sc_random sc_random_named(const sc_random_factory *factory, const char *name);

// Returns the factory that is forked from the generator for a name.
sc_random_factory sc_random_named_factory(const sc_random_factory *factory, const char *name);

// Returns the seed of a carver or a structure start in a chunk.
int64_t sc_large_feature_seed(sc_random_kind kind, int64_t seed, int32_t chunk_x, int32_t chunk_z);

// Returns the decoration (population) seed, from which a chunk's features derive theirs. `x` and
// `z` are the chunk's lowest block coordinates.
int64_t sc_decoration_seed(sc_random_kind kind, int64_t seed, int32_t x, int32_t z);
