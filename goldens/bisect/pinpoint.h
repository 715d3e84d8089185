// Narrowing a difference between two sides down to the first tick or generation stage, the block,
// and what wrote it.
#pragma once

#include "goldens/bisect/side.h"
#include "goldens/compare/diff.h"

// Runs and compares two sides, of which the expected one comes first. It adds one case to the
// report, whose notes name the causes, and leaves the evidence in the folder `bundle`.
bool sc_pinpoint(const sc_side sides[2], const sc_diff_options *options, const char *bundle,
                 sc_report *report, sc_error *error);
