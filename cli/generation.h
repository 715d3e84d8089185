// Turning the options of `gen`, which `show` and `bisect` share, into a generator and a job.
#pragma once

#include "cli/arguments.h"
#include "worldgen/ladder/ladder.h"

// Creates the generator for the options, after checking that they have a seed and a valid area.
// `command` is the name to use in the message about a missing --seed. Returns NULL on failure, or
// if `error` already holds one.
sc_generator *cli_create_generator(const cli_arguments *arguments, const char *command,
                                   sc_error *error);

// Returns the job for the options, with no sink yet. Without --area or --radius, its area is the 9
// by 9 chunks around the origin.
sc_job cli_job(const cli_arguments *arguments);
