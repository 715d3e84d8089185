// Running one row of a suite, and summarising the cases that it gives.
#pragma once

#include "goldens/check.h"
#include "goldens/compare/diff.h"
#include "goldens/suite/manifest.h"

// How the rows of a suite are run.
typedef struct {
    sc_check_options check;
    const sc_game *game_of_packs; // The version that the check's packs are for.
    const char *keep_folder;      // Where to keep what commands write, or NULL to throw it away.
    sc_output_rules *rules;       // The rules for writing to that folder.
    bool is_read_only;            // If set, as in CI, no pending file is written or removed.
} sc_suite_options;

// Runs a row, and adds at least one case to `report`, which must be empty. A failure becomes a case
// too. The names of the cases do not depend on where the manifest is, so an allow-list works
// anywhere.
void sc_run_row(const sc_manifest *manifest, const sc_row *row, const sc_suite_options *options,
                sc_report *report);

// Returns the options for a row's comparison. A dimension or an area in `options` overrides the
// row's own.
sc_diff_options sc_row_diff_options(const sc_row *row, const sc_check_options *options);

// What each verdict is called when it is that of a whole row, such as "green" and "red".
extern const char *const sc_row_verdict_names[SC_VERDICTS];

// The cases of one row, taken together.
typedef struct {
    sc_verdict verdict;        // The verdict of its worst case.
    const char *reason;        // The reason of its worst case.
    unsigned evidence;         // Bit N is set if a measured case has the sc_evidence N.
    size_t cases[SC_VERDICTS]; // How many cases have each verdict.
    SC_LIST(sc_tally) tallies; // The cases' counts, summed by unit. The caller frees this list.
} sc_row_summary;

// Summarises the cases of a row, of which there must be at least one. The summary borrows their
// texts.
sc_row_summary sc_summarise_row(const sc_report *cases);
