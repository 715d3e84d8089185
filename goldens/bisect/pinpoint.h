// From "two sides differ" to the first tick or stage, the block, and what wrote it.
#pragma once

#include "goldens/bisect/side.h"
#include "goldens/compare/diff.h"

// The expected side comes first. Adds one case, whose notes name the causes, and leaves the
// evidence in `bundle`, a folder.
bool sc_pinpoint(const sc_side sides[2], const sc_diff_options *options, const char *bundle,
                 sc_report *report, sc_error *error);
