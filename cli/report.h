// Printing a report: as text for people, as JSON, and in the formats that CI servers read.
#pragma once

#include "cli/arguments.h"
#include "goldens/report_json.h"
#include "goldens/report_text.h"

// Applies the allow-list of --allow, prints the report unless there was an error, and clears it.
// Returns the report's exit code.
sc_exit_code cli_finish_report(const cli_arguments *arguments, sc_report *report, sc_error *error);

// Prints a report in the format of --format, and then calls cli_print_errors. In JSON, the fields
// of the object `extra` are added to the report's own. It may be NULL.
void cli_print_report(const cli_arguments *arguments, const sc_report *report, const cJSON *extra);

// Prints one line that says how many cases have each verdict.
void cli_print_totals(const sc_report *report);

// Prints the reason of each unreadable case on standard error, where it is seen even if standard
// output goes to a file.
void cli_print_errors(const sc_report *report);

// Prints one case for people: its heading, and its details indented below.
void cli_print_case(const sc_case *judged);

// Prints a report as JUnit XML. `strict` is whether --strict was given.
void cli_print_junit(const sc_report *report, bool strict);

// Prints a report in version 13 of the Test Anything Protocol. `strict` is as for JUnit.
void cli_print_tap(const sc_report *report, bool strict);
