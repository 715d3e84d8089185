#include "worldgen/biome/temperature.h"

#include "sim/data/game/terrain_changes.h"

sc_temperature_noise sc_temperature_noise_make(const sc_game *game, int32_t sea_level) {
    sc_random height_noise = sc_random_seeded(SC_RANDOM_LEGACY, 1234),
              edges = sc_random_seeded(SC_RANDOM_LEGACY, 2345),
              patches = sc_random_seeded(SC_RANDOM_LEGACY, 3456);
    sc_temperature_noise made = {.height_noise = sc_lattice_draw(&height_noise),
                                 .patch_edges = sc_lattice_draw(&edges),
                                 .sea_level = sea_level,
                                 .is_single = sc_game_has(game, SC_SINGLE_PRECISION_DENSITY)};
    for (size_t i = 0; i < G_N_ELEMENTS(made.patches); i++)
        made.patches[i] = sc_lattice_draw(&patches);
    return made;
}

double sc_biome_info_noise(const sc_temperature_noise *temperature_noise, double x, double z) {
    return sc_narrow(sc_simplex(&temperature_noise->patch_edges, x, z),
                     temperature_noise->is_single);
}

// The "frozen" temperature modifier makes patches where the temperature is 0.2, too warm for ice.
// They follow three octaves of simplex noise, roughened by a finer noise.
static bool in_thawed_patch(const sc_temperature_noise *temperature_noise, sc_pos pos) {
    bool is_single = temperature_noise->is_single;
    double patch = 0, weight = sc_narrow(1.0 / 7.0, is_single);
    for (int i = 0; i < 3; i++) {
        double octave = sc_simplex(&temperature_noise->patches[i], ldexp(pos.x * 0.05, -i),
                                   ldexp(pos.z * 0.05, -i));
        double term = sc_narrow(sc_narrow(octave, is_single) * ldexp(weight, i), is_single);
        patch = sc_narrow(patch + term, is_single);
    }
    return sc_narrow(patch * 7.0, is_single) +
                   sc_biome_info_noise(temperature_noise, pos.x * 0.2, pos.z * 0.2) <
               0.3 &&
           sc_biome_info_noise(temperature_noise, pos.x * 0.09, pos.z * 0.09) < 0.8;
}

float sc_temperature_at(const sc_temperature_noise *temperature_noise, const sc_biome *biome,
                        sc_pos pos) {
    float temperature = biome->has_frozen_patches && in_thawed_patch(temperature_noise, pos)
                            ? 0.2F
                            : biome->temperature;
    // Above this height it gets colder by 0.05 for every 40 blocks.
    int32_t snow_line = temperature_noise->sea_level + 17;
    if (pos.y <= snow_line)
        return temperature;
    float ripple = (float)(sc_simplex(&temperature_noise->height_noise, (float)pos.x / 8.0F,
                                      (float)pos.z / 8.0F) *
                           8.0);
    return temperature - (ripple + (float)pos.y - (float)snow_line) * 0.05F / 40.0F;
}
