// Reads lodestone's values of single noises: the game's ImprovedNoise (one octave), PerlinNoise (a
// sum of octaves) and NormalNoise (two such sums).
//
// The keys start with `improved[`, `perlin[` or `normal[`, which is how a file is recognised. The
// brackets hold the kind of random source, its seed and, for the last two, the name of the noise's
// parameters. Each noise is drawn from a fresh random source and sampled with the kernel that
// generation uses, so no pack is needed.
#include "goldens/captures/value_lines.h"

// The file refers to these points by index, and to the parameters below by name. Both tables are
// those of the program that made the capture.
static const double points[][3] = {
    {0, 0, 0},          {1.5, 2.5, 3.5},          {-4.25, 10, -7.75},       {123.456, -64, 987.654},
    {0.1, 0.2, 0.3},    {-1000.5, 32, 2000.25},   {33554431, 0, -33554433}, {16, -48, 16},
    {-0.5, -0.5, -0.5}, {50000.5, 128, -50000.5},
};

// Each has its first octave, the number of octaves, and their amplitudes.
static const struct {
    const char *name;
    sc_noise_parameters shape;
} shapes[] = {
    {"temperature", {-10, 6, .amplitudes = {1.5, 0, 1}}},
    {"vegetation", {-8, 6, .amplitudes = {1, 1}}},
    {"continentalness", {-9, 9, .amplitudes = {1, 1, 2, 2, 2, 1, 1, 1, 1}}},
    {"erosion", {-9, 5, .amplitudes = {1, 1, 0, 1, 1}}},
    {"ridge", {-7, 6, .amplitudes = {1, 2, 1}}},
    {"single", {-6, 1, .amplitudes = {1}}},
    {"aquifer_barrier", {-3, 1, .amplitudes = {1}}},
};

static sc_random random_of(const sc_word *kind, int64_t seed) {
    return sc_random_seeded(
        g_str_equal(kind->text, "legacy") ? SC_RANDOM_LEGACY : SC_RANDOM_XOROSHIRO, seed);
}

static bool is_point(int64_t index) {
    return index >= 0 && index < (int64_t)G_N_ELEMENTS(points);
}

// Samples `perlin` at the point, or `noise` if `perlin` is NULL.
static bool sample(const sc_noise_kernel *kernel, const sc_perlin_noise *perlin,
                   const sc_normal_noise *noise, const double *point, GString *value) {
    sc_points at = {.x = {point[0]}, .y = {point[1]}, .z = {point[2]}, .count = 1};
    double values[SC_LANES];
    if (perlin)
        kernel->perlin(perlin, &at, values);
    else
        kernel->noise(noise, &at, values);
    return sc_put_double_bits(value, values[0]);
}

// Gives a field of an ImprovedNoise: its offset `xo`, `yo` or `zo`, or its value at a point.
static bool octave_value(const sc_noise_kernel *kernel, sc_random random, const char *field,
                         GString *value) {
    sc_octave octave = sc_octave_draw(&random);
    octave.frequency = octave.amplitude = octave.weight = 1;
    int64_t point;
    if (field[0] >= 'x' && field[0] <= 'z' && g_str_equal(field + 1, "o"))
        return sc_put_double_bits(value, octave.origin[field[0] - 'x']);
    if (!sc_match_format(field, "noise.#", &point) || !is_point(point))
        return false;
    // The kernel wraps large coordinates, as PerlinNoise does, but a lone ImprovedNoise does not.
    // So the point is added to the octave's offset, and the sample is taken at zero.
    for (int axis = 0; axis < 3; axis++)
        octave.origin[axis] += points[point][axis];
    return sample(kernel, &(sc_perlin_noise){.octaves = &octave, .count = 1}, NULL, (double[3]){0},
                  value);
}

static bool noise_value(void *context, const char *key, GString *value) {
    const sc_noise_kernel *kernel = context;
    sc_word family, kind, name;
    int64_t seed, point;
    if (sc_match_format(key, "improved[*,#].*", &kind, &seed, &name))
        return octave_value(kernel, random_of(&kind, seed), name.text, value);
    if (!sc_match_format(key, "*[*,#,*].val.#", &family, &kind, &seed, &name, &point) ||
        !is_point(point))
        return false;
    bool known = false;
    sc_arena arena = {0};
    sc_random random = random_of(&kind, seed);
    for (size_t i = 0; i < G_N_ELEMENTS(shapes); i++) {
        if (!g_str_equal(shapes[i].name, name.text))
            continue;
        // A NormalNoise draws its first PerlinNoise just as a lone one is drawn, so this serves
        // both.
        sc_normal_noise noise =
            sc_normal_noise_draw(&arena, &random, &shapes[i].shape, SC_OCTAVES_BY_NAME);
        known = sample(kernel, g_str_equal(family.text, "perlin") ? &noise.first : NULL, &noise,
                       points[point], value);
    }
    sc_arena_free(&arena);
    return known;
}

static bool has_noise_values(const sc_capture *capture) {
    return sc_starts_with_any(capture->first_line,
                              (const char *[]){"improved[", "perlin[", "normal[", NULL});
}

static void check_noise_values(const sc_capture *capture) {
    sc_simd simd =
        capture->options->simd == SC_SIMD_AUTO ? sc_simd_widest() : capture->options->simd;
    sc_noise_kernel kernel = *sc_noise_kernel_for(simd);
    sc_check_values(capture, NULL, noise_value, &kernel);
}

const sc_capture_reader sc_noise_value_reader = {has_noise_values, check_noise_values};
