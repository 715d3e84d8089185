#include "worldgen/noise/library.h"

#include "sim/data/game/terrain_changes.h"
#include "sim/data/identifier.h"

sc_noise_library sc_noise_library_open(sc_packs *packs, sc_arena *arena, int64_t seed,
                                       sc_random_kind kind) {
    sc_random root = sc_random_seeded(kind, seed);
    return (sc_noise_library){packs, arena, seed, sc_random_fork_factory(&root),
                              g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
}

void sc_noise_library_close(sc_noise_library *library) {
    g_hash_table_unref(library->seeded);
}

static sc_normalization read_normalization(const sc_doc *doc, const cJSON *field) {
    if (!field || cJSON_IsBool(field))
        return cJSON_IsFalse(field) ? SC_NORMALIZE_NOT : SC_NORMALIZE;
    if (g_strcmp0(cJSON_GetStringValue(field), "legacy") != 0)
        sc_doc_fail(doc, field, "expected true, false or \"legacy\"");
    return SC_NORMALIZE_LEGACY;
}

static sc_noise_parameters read_by_base_octave(const sc_doc *doc, const cJSON *json) {
    enum { MOST_OCTAVES = 32 };
    sc_noise_parameters shape = {.count = 1, .base_amplitude = 1};
    shape.first_octave = sc_doc_int(doc, json, "base_octave", -MOST_OCTAVES, MOST_OCTAVES);
    shape.normalization = read_normalization(doc, sc_json_get(json, "normalize"));
    if (sc_json_get(json, "octave_count"))
        shape.count = sc_doc_int(doc, json, "octave_count", 1, MOST_OCTAVES);
    const cJSON *base = sc_json_get(json, "base_amplitude");
    if (base)
        shape.base_amplitude = sc_doc_number(doc, base, NULL);
    if (!(shape.base_amplitude >= 1e-5F && shape.base_amplitude <= 1e6))
        sc_doc_fail(doc, base, "expected a number from 0.00001 to 1000000");
    const cJSON *modifiers = sc_json_get(json, "amplitude_modifiers");
    int given = modifiers ? cJSON_GetArraySize(sc_doc_array(doc, modifiers, NULL)) : 0;
    if (given != 0 && given != shape.count)
        sc_doc_fail(doc, modifiers, "there are %d modifiers for %d octaves", given, shape.count);
    for (int i = 0; i < shape.count; i++)
        shape.amplitudes[i] =
            i < given ? sc_doc_number(doc, cJSON_GetArrayItem(modifiers, i), NULL) : 1;
    return shape;
}

sc_noise_parameters sc_doc_noise_parameters(const sc_doc *doc, const cJSON *json) {
    if (sc_doc_has_change(doc, SC_NOISES_BY_BASE_OCTAVE))
        return read_by_base_octave(doc, json);
    sc_noise_parameters shape = {.first_octave = sc_doc_int(doc, json, "firstOctave", -1000, 1000)};
    const cJSON *amplitudes = sc_doc_array(doc, json, "amplitudes"), *amplitude;
    cJSON_ArrayForEach (amplitude, amplitudes) {
        if (shape.count == SC_MAX_OCTAVES)
            sc_doc_fail(doc, amplitudes, "more than %d octaves", SC_MAX_OCTAVES);
        else
            shape.amplitudes[shape.count++] = sc_doc_number(doc, amplitude, NULL);
    }
    return shape;
}

static sc_normal_noise *draw_noise(sc_noise_library *library, sc_random random,
                                   const sc_noise_parameters *shape, sc_octave_seeding seeding) {
    sc_normal_noise noise =
        sc_normal_noise_for(sc_packs_game(library->packs), library->arena, &random, shape, seeding);
    return sc_arena_copy(library->arena, &noise, sizeof noise);
}

// The Nether's climate keeps the seeding that it had before 1.18: a legacy random source with the
// world's seed, plus 1 for the second axis, from which the octaves are drawn in sequence.
static sc_normal_noise *draw_nether_climate(sc_noise_library *library, int axis,
                                            const sc_noise_parameters *shape) {
    return draw_noise(library,
                      sc_random_seeded(SC_RANDOM_LEGACY, sc_wrap_add64(library->seed, axis)), shape,
                      SC_OCTAVES_IN_SEQUENCE);
}

static bool has_nether_climate_noises(const sc_noise_library *library) {
    return sc_game_has(sc_packs_game(library->packs), SC_NETHER_CLIMATE_NOISES);
}

const sc_normal_noise *sc_noise_named(sc_noise_library *library, const char *id, sc_error *error) {
    static const char *const nether_climate[] = {"nether/temperature", "nether/vegetation"};
    g_autofree char *name = sc_identifier(id);
    sc_normal_noise *noise = g_hash_table_lookup(library->seeded, name);
    sc_doc doc;
    if (noise || !sc_packs_read(library->packs, "worldgen/noise", name, &doc, error))
        return noise;
    sc_noise_parameters shape = sc_doc_noise_parameters(&doc, doc.root);
    int nether = has_nether_climate_noises(library)
                     ? sc_find_name(name, nether_climate, G_N_ELEMENTS(nether_climate))
                     : -1;
    if (nether >= 0 && shape.first_octave + MAX(shape.count, 1) > 1)
        sc_doc_fail(&doc, doc.root, "this noise can have no octave above 0");
    if (sc_failed(error))
        return NULL;
    noise = nether >= 0 ? draw_nether_climate(library, nether, &shape)
                        : draw_noise(library, sc_random_named(&library->factory, name), &shape,
                                     SC_OCTAVES_BY_NAME);
    g_hash_table_insert(library->seeded, g_steal_pointer(&name), noise);
    return noise;
}

const sc_normal_noise *sc_doc_noise(sc_noise_library *library, const sc_doc *doc,
                                    const cJSON *object, const char *key) {
    const char *id = sc_doc_text(doc, object, key);
    sc_doc found;
    if (sc_failed(doc->error) ||
        !sc_packs_resolve(library->packs, "worldgen/noise", doc, sc_json_get(object, key), &found))
        return NULL;
    return sc_noise_named(library, id, doc->error);
}

const sc_normal_noise *sc_doc_density_noise(sc_noise_library *library, const sc_doc *doc,
                                            const cJSON *object, const char *key) {
    enum { OFFSET = 2 };
    static const char *const replaced[] = {"temperature", "vegetation", [OFFSET] = "offset"};
    const sc_normal_noise *named = sc_doc_noise(library, doc, object, key);
    if (!named || has_nether_climate_noises(library) || library->factory.kind != SC_RANDOM_LEGACY)
        return named;
    int which = sc_find_name(sc_doc_text(doc, object, key), replaced, G_N_ELEMENTS(replaced));
    if (which == OFFSET)
        return SC_ARENA_NEW(library->arena, sc_normal_noise, 1); // It has no octave, and so is 0.
    const sc_noise_parameters climate = {.first_octave = -7, .count = 2, .amplitudes = {1, 1}};
    return which < 0 ? named : draw_nether_climate(library, which, &climate);
}

const sc_blended_noise *sc_seed_blended_noise(sc_noise_library *library,
                                              sc_blended_noise_parameters shape) {
    sc_random random = library->factory.kind == SC_RANDOM_LEGACY
                           ? sc_random_seeded(SC_RANDOM_LEGACY, library->seed)
                           : sc_random_named(&library->factory, "minecraft:terrain");
    sc_blended_noise noise = sc_blended_noise_draw(
        library->arena, &random, shape,
        sc_game_has(sc_packs_game(library->packs), SC_SINGLE_PRECISION_DENSITY));
    return sc_arena_copy(library->arena, &noise, sizeof noise);
}
