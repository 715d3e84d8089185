// Generating an area for keeping: the job itself, and the provenance that says how it was made.
#pragma once

#include "corpus/store.h"
#include "worldgen/ladder/ladder.h"

// The provenance of a corpus of that job. `order` is the feature order as the user spelt it, or
// NULL to spell it from the job.
cJSON *sc_describe_generation(const sc_generator *generator, const sc_job *job, const char *order);

// Runs the job, and adds to the provenance a caveat for whatever it had to leave out. The job's
// area is all of `whole` or a tile of it. `store` may be NULL; if it takes rings, it gets the
// tile's share of those around `whole`, and with the first tile the world spawn.
bool sc_run_generation(const sc_generator *generator, const sc_job *job, sc_area whole,
                       sc_store *store, cJSON *provenance, sc_error *error);
