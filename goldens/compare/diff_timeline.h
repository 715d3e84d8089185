// Finding the first tick at which two runs part.
#pragma once

#include "goldens/compare/diff.h"

// Adds that tick's difference to the case. Counts the ticks in which either run changed, up to the
// end of the shorter: none unless both sources are runs.
sc_tally sc_diff_timelines(const sc_source *expected, const sc_source *actual,
                           const sc_diff_options *options, sc_case *judged, sc_error *error);
