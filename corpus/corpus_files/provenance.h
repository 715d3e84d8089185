// What a corpus or a run was made from, so that a stale or incomparable one says so itself.
#pragma once

#include "sim/data/packs.h"

// `kind` is "corpus" or "run". The maker adds its "options".
cJSON *sc_provenance_create(const char *kind, int64_t seed, const sc_packs *packs,
                            bool is_built_in);

// Adds a sentence to the list of what the result leaves out.
void sc_provenance_add_caveat(cJSON *provenance, const char *format, ...) G_GNUC_PRINTF(2, 3);

// Adds those of the other's caveats that it lacks.
void sc_provenance_take_caveats(cJSON *provenance, const cJSON *other);

// Adds to `notes`, an array, a sentence for each thing that both record and that differs.
void sc_provenance_compare(const cJSON *expected, const cJSON *actual, cJSON *notes);
