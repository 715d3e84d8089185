#include "worldgen/noise/noise.h"

#include <glib.h>

// What the game skips for an octave with no amplitude: two draws for each of the origin's three
// doubles, and 256 for the permutation.
enum { DRAWS_PER_OCTAVE = 262 };

sc_lattice sc_lattice_draw(sc_random *random) {
    sc_lattice lattice;
    for (int axis = 0; axis < 3; axis++)
        lattice.origin[axis] = sc_random_double(random) * 256.0;
    for (int i = 0; i < 256; i++)
        lattice.permutation[i] = (uint8_t)i;
    for (int i = 0; i < 256; i++) {
        int other = i + sc_random_below(random, 256 - i);
        uint8_t moved = lattice.permutation[i];
        lattice.permutation[i] = lattice.permutation[other];
        lattice.permutation[other] = moved;
    }
    return lattice;
}

// Perlin's twelve directions to the edges of a cube, then the four that he repeats to make sixteen.
// Each is written as the flags that SC_NEGATE_FIRST and the others number.
static uint16_t gradient_of(uint8_t hash) {
    static const uint8_t gradients[16] = {0, 1, 2, 3, 8, 9, 10, 11, 12, 13, 14, 15, 0, 13, 1, 15};
    return gradients[hash & 15];
}

sc_octave sc_octave_draw(sc_random *random) {
    sc_lattice lattice = sc_lattice_draw(random);
    sc_octave octave = {.origin = {lattice.origin[0], lattice.origin[1], lattice.origin[2]},
                        .frequency = 1,
                        .amplitude = 1,
                        .weight = 1};
    for (int i = 0; i < 256; i++) {
        uint8_t here = lattice.permutation[i], next = lattice.permutation[(i + 1) & 255];
        octave.hashes[i] = (uint16_t)(here | next << 8);
        octave.gradients[i] = (uint16_t)(gradient_of(here) | gradient_of(next) << 8);
    }
    return octave;
}

static void draw_by_name(sc_octave *octaves, sc_random *random, const sc_noise_parameters *shape) {
    sc_random_factory factory = sc_random_fork_factory(random);
    for (int32_t i = 0; i < shape->count; i++) {
        if (shape->amplitudes[i] == 0)
            continue;
        char name[24];
        g_snprintf(name, sizeof name, "octave_%d", shape->first_octave + i);
        sc_random own = sc_random_named(&factory, name);
        octaves[i] = sc_octave_draw(&own);
    }
}

// The game always draws octave 0, even if it is not used, and skips the draws of other unused ones.
static void draw_in_sequence(sc_octave *octaves, sc_random *random,
                             const sc_noise_parameters *shape) {
    int32_t zero = -shape->first_octave;
    assert(zero >= shape->count - 1);
    for (int32_t i = zero; i >= 0; i--) {
        if (i < shape->count && shape->amplitudes[i] != 0)
            octaves[i] = sc_octave_draw(random);
        else if (i == zero)
            sc_lattice_draw(random);
        else
            sc_random_skip(random, DRAWS_PER_OCTAVE);
    }
}

sc_perlin_noise sc_perlin_noise_draw(sc_arena *arena, sc_random *random,
                                     const sc_noise_parameters *shape, sc_octave_seeding seeding) {
    sc_perlin_noise perlin = {.octaves = SC_ARENA_NEW(arena, sc_octave, shape->count)};
    if (seeding == SC_OCTAVES_BY_NAME)
        draw_by_name(perlin.octaves, random, shape);
    else
        draw_in_sequence(perlin.octaves, random, shape);
    // The weights halve from each octave to the next, and add up to 1.
    double weight = ldexp(1, shape->count - 1) / (ldexp(1, shape->count) - 1);
    for (int32_t i = 0; i < shape->count; i++) {
        if (shape->amplitudes[i] == 0)
            continue;
        sc_octave octave = perlin.octaves[i];
        octave.frequency = ldexp(1, shape->first_octave + i);
        octave.amplitude = shape->amplitudes[i];
        octave.weight = ldexp(weight, -i);
        perlin.max_value += octave.amplitude * 2.0 * octave.weight;
        perlin.octaves[perlin.count++] = octave;
    }
    return perlin;
}

double sc_legacy_noise_factor(const sc_noise_parameters *shape) {
    int32_t lowest = 0, highest = shape->count - 1;
    while (lowest < highest && shape->amplitudes[lowest] == 0)
        lowest++;
    while (highest > lowest && shape->amplitudes[highest] == 0)
        highest--;
    // The game divides by the deviation that it expects from that span of octaves.
    return 0.16666666666666666 / (0.1 * (1.0 + 1.0 / (highest - lowest + 1)));
}

sc_normal_noise sc_normal_noise_draw(sc_arena *arena, sc_random *random,
                                     const sc_noise_parameters *shape, sc_octave_seeding seeding) {
    sc_normal_noise noise = {.factor = sc_legacy_noise_factor(shape)};
    noise.first = sc_perlin_noise_draw(arena, random, shape, seeding);
    noise.second = sc_perlin_noise_draw(arena, random, shape, seeding);
    noise.max_value = (noise.first.max_value + noise.second.max_value) * noise.factor;
    return noise;
}

// Bounds on the magnitude of one octave. An octave is a weighted mean over eight corners, and each
// corner contributes at most two of its three distances from the point. Along one axis, the
// weighted mean of how far the distance exceeds 0.5 is below 0.036, so an octave stays under 1 + 3
// * 0.036. When y is smeared its distance may be 1 at every corner, which gives 1.5 + 2 * 0.036.
#define OCTAVE_MAGNITUDE 1.11
#define SMEARED_OCTAVE_MAGNITUDE 1.58

static double total_weight(const sc_perlin_noise *perlin) {
    double total = 0;
    for (int32_t i = 0; i < perlin->count; i++) {
        // At such a frequency the scaled coordinates might overflow, and then no bound holds.
        if (perlin->octaves[i].frequency > 1024)
            return INFINITY;
        total += fabs(perlin->octaves[i].amplitude * perlin->octaves[i].weight);
    }
    return total;
}

double sc_noise_max_magnitude(const sc_normal_noise *noise) {
    return (total_weight(&noise->first) + total_weight(&noise->second)) * noise->factor *
           OCTAVE_MAGNITUDE;
}

double sc_blended_noise_max_magnitude(const sc_blended_noise *noise) {
    sc_blended_noise_parameters shape = noise->shape;
    const double sizes[] = {shape.xz_scale, shape.y_scale, shape.xz_factor, shape.y_factor,
                            shape.smear_scale_multiplier};
    for (size_t i = 0; i < G_N_ELEMENTS(sizes); i++)
        if (!(sizes[i] >= 0.001 && sizes[i] <= 1000))
            return INFINITY;
    return total_weight(&noise->lower_limit) / 512.0 / 128.0 * SMEARED_OCTAVE_MAGNITUDE;
}

// Draws the octaves of a blended noise: the finest first, and each after it with twice the
// wavelength and twice the amplitude.
static sc_perlin_noise draw_doubling(sc_arena *arena, sc_random *random, int32_t count) {
    sc_perlin_noise perlin = {.octaves = SC_ARENA_NEW(arena, sc_octave, count), .count = count};
    for (int32_t i = 0; i < count; i++) {
        perlin.octaves[i] = sc_octave_draw(random);
        perlin.octaves[i].frequency = ldexp(1, -i);
        perlin.octaves[i].amplitude = ldexp(1, i);
    }
    return perlin;
}

sc_blended_noise sc_blended_noise_draw(sc_arena *arena, sc_random *random,
                                       sc_blended_noise_parameters shape, bool is_single) {
    // 684.412 is the game's base frequency for terrain.
    sc_blended_noise noise = {.shape = shape,
                              .is_single = is_single,
                              .xz_multiplier = 684.412 * shape.xz_scale,
                              .y_multiplier = 684.412 * shape.y_scale};
    noise.lower_limit = draw_doubling(arena, random, 16);
    noise.upper_limit = draw_doubling(arena, random, 16);
    noise.main = draw_doubling(arena, random, 8);
    // In doubles the sum of the main noise is divided by 20 afterwards.
    for (int32_t i = 0; is_single && i < noise.main.count; i++)
        noise.main.octaves[i].amplitude *= 0.05F;
    noise.max_value = noise.y_multiplier + 2.0;
    return noise;
}
