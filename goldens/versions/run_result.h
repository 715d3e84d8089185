// What one run of a feature or a structure left behind, in a form that two worlds can compare.
#pragma once

#include "worldgen/features/worldgen_region.h"

// The blocks that a run changed. Neither the order of its writes nor what they replaced counts.
typedef struct {
    int64_t blocks;
    uint64_t hash;
} sc_run_result;

// Sums up a run's writes.
sc_run_result sc_result_of_run(const sc_feature_run *run);
