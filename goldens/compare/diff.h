// Comparing two worlds at rest: corpora, runs, digest files or saves.
#pragma once

#include "corpus/source.h"
#include "goldens/report.h"

typedef struct {
    sc_layer_set layers;   // 0 for every layer, and the status too
    const char *dimension; // NULL for all
    const sc_area *area;   // NULL for all
    bool common_only;      // a chunk that one side lacks is masked, and is no difference
    int32_t threads;
} sc_diff_options;

bool sc_diff(const char *expected_path, const char *actual_path, const sc_diff_options *options,
             sc_report *report, sc_error *error);

// Likewise, but chunks that cannot be read become a case of their own, and the rest are compared.
bool sc_diff_past_damage(const char *expected_path, const char *actual_path,
                         const sc_diff_options *options, sc_report *report, sc_error *error);
