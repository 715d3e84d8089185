// A report as text for people, as JSON, and in the formats that CI servers read.
#pragma once

#include "cli/arguments.h"
#include "goldens/report_json.h"
#include "goldens/report_text.h"

// Applies the user's allow-list, prints the report unless there was an error, and clears it.
sc_exit_code cli_finish_report(const cli_arguments *arguments, sc_report *report, sc_error *error);

// JSON also gets the fields of `more`, which may be NULL.
void cli_print_report(const cli_arguments *arguments, const sc_report *report, const cJSON *more);
void cli_print_totals(const sc_report *report);
void cli_print_errors(const sc_report *report);

void cli_print_case(const sc_case *judged);

void cli_print_junit(const sc_report *report, bool strict);
void cli_print_tap(const sc_report *report, bool strict);
