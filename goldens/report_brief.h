// The report on a save, cut down to about one screen.
#pragma once

#include "goldens/report.h"

// Returns the lines of the report: the verdict, a line for each case, what the cases found, and a
// command that shows the first difference again. `report` must have cases, all about the same save.
// `strict` is as for sc_report_exit_code. The caller frees the array, which owns the lines.
GPtrArray *sc_brief_report(const sc_report *report, bool strict);
