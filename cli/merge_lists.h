// Merging the JSON that the shards of a list printed, which is a suite's rows or gen's seeds, into
// the result that one run of the whole list would have printed. parts.h writes those parts.
#pragma once

#include "cli/arguments.h"

// Merges the files that the operands name, in whatever order they come, and prints the result. It
// fails unless they are all the shards of one job. For a suite it returns the exit code of the
// whole.
sc_exit_code cli_merge_lists(const cli_arguments *arguments, sc_error *error);
