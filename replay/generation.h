// Generating an area for keeping: the job itself, and the provenance that says how it was made.
#pragma once

#include "worldgen/ladder/ladder.h"

// The provenance of a corpus of that job. `order` is the feature order as the user spelt it, or
// NULL to spell it from the job.
cJSON *sc_describe_generation(const sc_generator *generator, const sc_job *job, const char *order);

// Runs the job, and adds to the provenance a caveat for whatever it had to leave out.
bool sc_run_generation(const sc_generator *generator, const sc_job *job, cJSON *provenance,
                       sc_error *error);
