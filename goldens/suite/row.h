// Running one row of a suite, and summing its cases up.
#pragma once

#include "goldens/check.h"
#include "goldens/compare/diff.h"
#include "goldens/suite/manifest.h"

typedef struct {
    sc_check_options check;
    const char *keep_folder; // for what commands leave; NULL to throw it away
    sc_output_rules *rules;  // for that folder
    bool is_read_only;       // no pending file is written or removed
} sc_suite_options;

// Adds at least one case. Names do not depend on where the manifest is.
void sc_run_row(const sc_manifest *manifest, const sc_row *row, const sc_suite_options *options,
                sc_report *report);

sc_diff_options sc_row_diff_options(const sc_row *row, const sc_check_options *options);

extern const char *const sc_row_verdict_names[SC_VERDICTS];

typedef struct {
    sc_verdict verdict; // of its worst case
    const char *reason; // likewise
    unsigned evidence;  // a bit for each kind that its measured cases have
    size_t cases[SC_VERDICTS];
    SC_LIST(sc_tally) tallies; // summed by unit; free the items
} sc_row_summary;

sc_row_summary sc_summarise_row(const sc_report *cases);
