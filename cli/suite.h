// `simctl check` with no capture named: running the rows of a suite, and reporting on each.
#pragma once

#include "cli/arguments.h"
#include "goldens/suite/row.h"

// Runs the rows that the options select, or with --list only lists them, and prints the report.
// The packs in `options` may be replaced by the manifest's own.
sc_exit_code cli_run_suite(const cli_arguments *arguments, sc_check_options options,
                           sc_error *error);
