// Comparing two stored worlds, as `simctl diff` does. Each may be a corpus, a run, a digest file or
// a save.
#pragma once

#include "corpus/source.h"
#include "goldens/report.h"

// What to compare. With {0}, everything is.
typedef struct {
    sc_layer_set layers;   // 0 means every layer, and the chunks' statuses too.
    const char *dimension; // NULL means every dimension.
    const sc_area *area;   // NULL means every chunk.
    bool common_only;      // If set, a chunk that one side lacks is masked, and is no difference.
    int32_t threads;
    // Whether chunks are compared by Bedrock's digests. They are anyway if one side has those.
    bool as_bedrock;
    const char *const *mappings; // As sc_bedrock_mapping_create takes them.
} sc_diff_options;

// Adds a case named "ACTUAL against EXPECTED" to the report, followed by an unmeasured case for
// each thing that could not be compared. A difference is no failure: it returns false, and adds no
// case, only if something cannot be read.
bool sc_diff(const char *expected_path, const char *actual_path, const sc_diff_options *options,
             sc_report *report, sc_error *error);

// Does the same with two open sources, which it narrows. Chunks that cannot be read are reported in
// a case of their own, and the rest are compared.
bool sc_diff_skipping_unreadable(sc_source *expected, sc_source *actual,
                                 const sc_diff_options *options, sc_report *report,
                                 sc_error *error);
