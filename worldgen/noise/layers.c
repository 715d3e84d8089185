#include "worldgen/noise/layers.h"

#include "sim/data/game/terrain_changes.h"

// The weight of octave `index`, before the noise as a whole is scaled.
static double weight_of(const sc_noise_parameters *shape, int32_t index) {
    double first = shape->base_amplitude;
    if (shape->normalization != SC_NORMALIZE_NOT)
        first *= ldexp(1, shape->count - 1) / (ldexp(1, shape->count) - 1);
    return ldexp(first, -index) * shape->amplitudes[index];
}

// Returns the factor that makes the noise's standard deviation a third of its total weight.
static double normalizing_factor(const sc_noise_parameters *shape) {
    const double octave_deviation = 0.2702247831245211;
    double total = 0, variance = 0;
    for (int32_t i = 0; i < shape->count; i++) {
        double size = fabs(weight_of(shape, i)), deviation = octave_deviation * size;
        total += size;
        variance += deviation * deviation;
    }
    if (variance == 0)
        return 0;
    // Unverified: the vanilla pack has no noise with another normalization than the default.
    if (shape->normalization == SC_NORMALIZE_LEGACY)
        return shape->base_amplitude * sc_legacy_noise_factor(shape);
    return total * (1.0 / 3.0) / (sqrt(variance) * sqrt(2.0));
}

// Gives an older description the base amplitude with which it has the values that it had.
static sc_noise_parameters with_base_amplitude(sc_noise_parameters shape) {
    if (shape.base_amplitude != 0)
        return shape;
    shape.base_amplitude = 1;
    double factor = normalizing_factor(&shape);
    if (factor != 0)
        shape.base_amplitude = sc_legacy_noise_factor(&shape) / factor;
    return shape;
}

// The octaves are drawn as they are in double precision. Those that are seeded by name then
// alternate between the two sums, and those that are seeded in sequence come sum after sum.
static sc_normal_noise as_layers(sc_arena *arena, const sc_normal_noise *drawn,
                                 const sc_noise_parameters *shape, sc_octave_seeding seeding) {
    int32_t count = drawn->first.count, used = 0;
    sc_octave *layers = SC_ARENA_NEW(arena, sc_octave, 2 * (size_t)count);
    double factor = normalizing_factor(shape);
    bool by_name = seeding == SC_OCTAVES_BY_NAME;
    for (int32_t i = 0; i < shape->count; i++) {
        if (shape->amplitudes[i] == 0)
            continue;
        sc_octave *first = &layers[by_name ? 2 * used : used],
                  *second = by_name ? first + 1 : first + count;
        *first = drawn->first.octaves[used];
        *second = drawn->second.octaves[used++];
        second->frequency *= SC_SECOND_NOISE_SCALE;
        first->amplitude = second->amplitude = by_name
                                                   ? (float)(factor * weight_of(shape, i))
                                                   : (float)(first->weight * first->amplitude) *
                                                         (float)(factor * shape->base_amplitude);
        first->weight = second->weight = 1;
    }
    return (sc_normal_noise){
        .first = {.octaves = layers, .count = 2 * count}, .factor = 1, .is_single = true};
}

sc_normal_noise sc_normal_noise_for(const sc_game *game, sc_arena *arena, sc_random *random,
                                    const sc_noise_parameters *shape, sc_octave_seeding seeding) {
    if (!sc_game_has(game, SC_SINGLE_PRECISION_DENSITY))
        return sc_normal_noise_draw(arena, random, shape, seeding);
    sc_arena scratch = {0};
    sc_normal_noise drawn = sc_normal_noise_draw(&scratch, random, shape, seeding);
    sc_noise_parameters described = with_base_amplitude(*shape);
    sc_normal_noise noise = as_layers(arena, &drawn, &described, seeding);
    sc_arena_free(&scratch);
    return noise;
}
