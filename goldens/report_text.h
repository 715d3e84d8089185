// A report's cases in words, for people.
#pragma once

#include "goldens/report.h"

// Returns a line with the case's verdict, its name, and its evidence if it was measured. Free it
// with g_free.
char *sc_case_heading(const sc_case *judged);

// Returns the rest of the case as lines: its reason, differences, tallies and pairs, the command
// that reproduces it, and its notes. The caller frees the array, which owns the lines.
GPtrArray *sc_case_details(const sc_case *judged);
