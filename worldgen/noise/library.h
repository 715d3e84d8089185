// The noises that the packs define in worldgen/noise, each seeded for one world when it is first
// asked for. The game keeps these in its RandomState.
#pragma once

#include "sim/data/packs.h"
#include "worldgen/noise/layers.h"

// One world's noises, and what is needed to seed more.
typedef struct {
    sc_packs *packs;
    sc_arena *arena;
    int64_t seed;
    sc_random_factory factory; // The root of every named and positional random source.
    GHashTable *seeded;        // The noises that have been seeded, by identifier.
} sc_noise_library;

// Starts an empty library. `kind` is the random source that the noise settings ask for.
sc_noise_library sc_noise_library_open(sc_packs *packs, sc_arena *arena, int64_t seed,
                                       sc_random_kind kind);

// Frees the library's index. The noises themselves last as long as the arena.
void sc_noise_library_close(sc_noise_library *library);

// Reads the description of a noise, in the format of the document.
sc_noise_parameters sc_doc_noise_parameters(const sc_doc *doc, const cJSON *json);

// Returns the noise whose identifier is in the field `key`, or NULL on failure.
const sc_normal_noise *sc_doc_noise(sc_noise_library *library, const sc_doc *doc,
                                    const cJSON *object, const char *key);

// Does the same for a density function, which in older versions may be given another noise than
// the one that it names.
const sc_normal_noise *sc_doc_density_noise(sc_noise_library *library, const sc_doc *doc,
                                            const cJSON *object, const char *key);

// Returns the noise with that identifier, or NULL on failure.
const sc_normal_noise *sc_noise_named(sc_noise_library *library, const char *id, sc_error *error);

// Seeds the noise of an old_blended_noise density function. Each call makes a new one.
const sc_blended_noise *sc_seed_blended_noise(sc_noise_library *library,
                                              sc_blended_noise_parameters shape);
