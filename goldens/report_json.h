// A report as JSON. docs/commands.md describes the fields, which programs rely on.
#pragma once

#include "goldens/report.h"

// Returns the whole report, with that exit code. The JSON points into the report, so free it before
// the report.
cJSON *sc_report_json(const sc_report *report, sc_exit_code code);

// Returns an object that says how many cases have each verdict.
cJSON *sc_report_summary_json(const sc_report *report);

// Adds the tallies to an object, as its "counts".
void sc_add_counts_json(cJSON *json, const sc_tally *tallies, size_t count);
