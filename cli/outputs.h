// The outputs that a command's options name.
#pragma once

#include "cli/arguments.h"
#include "corpus/store.h"

// With --overwrite, and with every file that the options name to be read. The operands are left to
// the command, since not all of them are files.
sc_output_rules *cli_output_rules(const cli_arguments *arguments);

// Adds those files of a command, which may be another than the one that is running.
void cli_add_inputs(sc_output_rules *rules, const cli_arguments *arguments);

// Adds a file, and if it is a session, its save and its builds.
void cli_add_session_inputs(sc_output_rules *rules, const char *path);

// NULL if `path` is, or on failure.
sc_output *cli_claim(sc_output_rules *rules, const char *path, const sc_output_kind *kind,
                     sc_error *error);

// Of -o, --digests-only and --world. Clear them whatever happens.
sc_outputs cli_claim_chunk_outputs(sc_output_rules *rules, const cli_arguments *arguments,
                                   sc_error *error);

// Call it when all are claimed. If one of them is standard output, what the command would have
// printed there goes to standard error from now on.
void cli_yield_standard_output(const sc_output_rules *rules);
