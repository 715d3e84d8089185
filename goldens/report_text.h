// A report's cases in words, for people.
#pragma once

#include "goldens/report.h"

// Returns a line with the case's verdict, its name, and its evidence if it was measured. Free it
// with g_free.
char *sc_case_heading(const sc_case *judged);

// Returns the rest of the case as lines: its reason, summary, findings, differences, tallies and
// pairs, the command that reproduces it, and its notes. The caller frees the array, which owns the
// lines.
GPtrArray *sc_case_details(const sc_case *judged);

// Returns the case in a few words: its reason if it has one, or else its summary, or else what its
// tallies count. Free it with g_free.
char *sc_case_summary(const sc_case *judged);

// Returns where a difference is, and what was expected and found there. Free it with g_free.
char *sc_difference_text(const sc_difference *difference);

// A number in words that need not be freed.
typedef struct {
    char text[32];
} sc_count_text;

// Writes a count with commas between its thousands, as in 30,789.
sc_count_text sc_format_count(int64_t count);
