// The game's Perlin noises and how each is seeded: ImprovedNoise (one octave), PerlinNoise (a sum
// of octaves), NormalNoise (two such sums) and BlendedNoise. kernel.h samples them.
#pragma once

#include "sim/base/arena.h"
#include "sim/base/random.h"

// The frequency of a NormalNoise's second sum over that of its first. It is the game's 337 / 331,
// which keeps the two lattices from lining up.
#define SC_SECOND_NOISE_SCALE 1.0181268882175227

// Rounds a value to a float if `is_single` is set. The sum, difference, product or quotient of two
// floats is the same if it is computed in doubles and then rounded, so one expression with this
// after each step serves both precisions.
static inline double sc_narrow(double value, bool is_single) {
    return is_single ? (float)value : value;
}

// Interpolates linearly in floats, rounding as the game's Mth.lerp does.
static inline float sc_lerp_float(float part, float from, float to) {
    return from + part * (to - from);
}

// Noise and density are always computed for a batch of points. A point's place in it is its lane.
enum { SC_LANES = 64, SC_MAX_OCTAVES = 64 };

// A batch of points. Lanes past `count` are computed too, up to a whole vector, so they must be
// initialised.
typedef struct {
    _Alignas(64) double x[SC_LANES];
    double y[SC_LANES], z[SC_LANES];
    int32_t count;
} sc_points;

// The random part of an octave, whether Perlin or simplex.
typedef struct {
    double origin[3];         // An offset that is added to every Perlin sample's coordinates.
    uint8_t permutation[256]; // The permutation that hashes a cell's coordinates.
} sc_lattice;

// The dot product with a Perlin gradient is a sum of two terms, either of which may be negated:
// first x or y, then y or z. So a gradient is stored as four flags, and these are their bit
// numbers.
enum { SC_NEGATE_FIRST, SC_NEGATE_SECOND, SC_FIRST_IS_Y, SC_SECOND_IS_Z };

// One octave of Perlin noise: the game's ImprovedNoise, with the factors that its sum gives it.
typedef struct {
    double origin[3];
    // A sample is multiplied by `amplitude`, which is the pack's, and then by `weight`, which
    // halves from each octave to the next. Merging the two would round differently.
    double frequency, amplitude, weight;
    // The permutation, and the gradient that each of its values selects. Entry i has the result for
    // i in its low byte and for i + 1 in its high byte, so that one load serves two corners.
    uint16_t hashes[256], gradients[256];
} sc_octave;

// The game's PerlinNoise: a sum of octaves.
typedef struct {
    sc_octave *octaves; // Only those with an amplitude, in the order in which they are summed.
    int32_t count;
    double max_value; // The bound that the game declares for the sum.
} sc_perlin_noise;

// How a noise's octaves are scaled together, which is the field "normalize".
typedef enum {
    SC_NORMALIZE,        // The weights add up to the base amplitude.
    SC_NORMALIZE_NOT,    // The first octave's weight is the base amplitude.
    SC_NORMALIZE_LEGACY, // As the older description does it, by the span of the octaves.
} sc_normalization;

// The game's NoiseParameters. Octave i has a frequency of 2^(first_octave + i).
typedef struct {
    int32_t first_octave, count;
    double amplitudes[SC_MAX_OCTAVES]; // The newer description calls these modifiers.
    // The older description has neither of these, and leaves them 0.
    double base_amplitude;
    sc_normalization normalization;
} sc_noise_parameters;

// The game's NormalNoise, which is what packs name: two Perlin sums at slightly different scales,
// added and multiplied by `factor`.
typedef struct {
    sc_perlin_noise first, second;
    double factor, max_value;
    // In single precision `first` has the octaves of both sums, with all factors in their
    // amplitudes.
    bool is_single;
} sc_normal_noise;

// The fields of an old_blended_noise density function.
typedef struct {
    double xz_scale, y_scale, xz_factor, y_factor, smear_scale_multiplier;
} sc_blended_noise_parameters;

// The game's BlendedNoise, the 3D noise of the terrain. The main noise blends between a lower and
// an upper limit noise.
typedef struct {
    sc_blended_noise_parameters shape;
    sc_perlin_noise lower_limit, upper_limit, main;
    double xz_multiplier, y_multiplier, max_value;
    bool is_single;
} sc_blended_noise;

// How the octaves of a sum get their random numbers.
typedef enum {
    SC_OCTAVES_BY_NAME,     // Each has a random source of its own, named "octave_N".
    SC_OCTAVES_IN_SEQUENCE, // The legacy way: all share one, from octave 0 down.
} sc_octave_seeding;

// Each returns a magnitude that the noise's values never exceed, or infinity if none is known.
// These are for skipping work safely: the game's `max_value` is looser than this, or wrong.
double sc_noise_max_magnitude(const sc_normal_noise *noise);
double sc_blended_noise_max_magnitude(const sc_blended_noise *noise);

// Draws an origin and then a permutation.
sc_lattice sc_lattice_draw(sc_random *random);

// Draws an octave whose frequency, amplitude and weight are all 1.
sc_octave sc_octave_draw(sc_random *random);

// Each of these draws a noise, whose octaves are allocated in `arena`. With SC_OCTAVES_IN_SEQUENCE
// there must be no octave above 0.
sc_perlin_noise sc_perlin_noise_draw(sc_arena *arena, sc_random *random,
                                     const sc_noise_parameters *shape, sc_octave_seeding seeding);
sc_normal_noise sc_normal_noise_draw(sc_arena *arena, sc_random *random,
                                     const sc_noise_parameters *shape, sc_octave_seeding seeding);
sc_blended_noise sc_blended_noise_draw(sc_arena *arena, sc_random *random,
                                       sc_blended_noise_parameters shape, bool is_single);

// Returns what the older description multiplies a NormalNoise by.
double sc_legacy_noise_factor(const sc_noise_parameters *shape);
