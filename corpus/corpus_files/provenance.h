// Provenance: a JSON object that records what a corpus or a run was made from. It lets a diff say
// so when a golden is stale, or when two sides were not made alike. docs/formats.md lists its
// fields.
#pragma once

#include "sim/data/packs.h"

// Creates the provenance of a new result. `kind` is "corpus" or "run", and `is_built_in` says
// whether the built-in pack was used. The caller adds the "options".
cJSON *sc_provenance_create(const char *kind, int64_t seed, const sc_packs *packs,
                            bool is_built_in);

// Returns whether it is the provenance of Bedrock's digests.
bool sc_is_of_bedrock(const cJSON *provenance);

// Adds a sentence to the "caveats", which say what was not simulated.
void sc_provenance_add_caveat(cJSON *provenance, const char *format, ...) G_GNUC_PRINTF(2, 3);

// Copies those caveats of `other` that `provenance` does not have yet, and likewise what it lists
// as having no counterpart in Bedrock.
void sc_provenance_copy_caveats(cJSON *provenance, const cJSON *other);

// Returns the version of the game that it names, or the default one if it names none. It fails for
// one that simctl does not simulate.
const sc_game *sc_provenance_game(const cJSON *provenance, sc_error *error);

// Returns whether both have the same version of the game and the same packs.
bool sc_provenance_has_same_world(const cJSON *a, const cJSON *b);

// Appends to the array `notes` a sentence for each difference in seed, version, packs or options. A
// field that only one side records is no difference.
void sc_provenance_compare(const cJSON *expected, const cJSON *actual, cJSON *notes);
