// Comparing the timelines of two runs, to find the first tick at which they differ.
#pragma once

#include "goldens/compare/diff.h"

// Adds the first difference to the case, and lists there what each run changed, tick by tick.
// Returns a count of the ticks in which either run changed anything; those after the end of the
// shorter run are masked. The count is empty unless both sources are runs.
sc_tally sc_diff_timelines(const sc_source *expected, const sc_source *actual,
                           const sc_diff_options *options, sc_case *judged, sc_error *error);
