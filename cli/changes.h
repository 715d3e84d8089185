// What `diff` and `bisect` add when their two sides are one seed under two versions of the game, or
// under two stacks of packs.
#pragma once

#include "cli/bisect_job.h"

// Adds to a case that differs what changed, by stage and by feature. It does nothing unless both
// jobs are `gen`, and differ in their game or their packs and in nothing else. `arguments` are
// those of the command, whose --area and --threads apply.
bool cli_explain_changes(const cli_arguments *arguments, const cli_bisect_job jobs[2],
                         sc_case *judged, sc_error *error);

// Does the same for two files, with the jobs that their provenance and --pack imply. If the files
// are of two versions and a pack is missing, it adds a note that asks for it.
bool cli_explain_changes_of_files(const cli_arguments *arguments, const sc_source *const files[2],
                                  sc_case *judged, sc_error *error);
