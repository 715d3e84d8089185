// Claiming the output files that a command's options name. A command first declares its inputs and
// then claims each output, before any work, so that it never replaces a file that it reads and
// never finds out at the end that it cannot write. See corpus/output/output.h.
#pragma once

#include "cli/arguments.h"
#include "corpus/store.h"

// Creates the rules for a command: whether it has --overwrite, and the inputs that its options
// name. The command must add its operands itself, since not all operands are files.
sc_output_rules *cli_output_rules(const cli_arguments *arguments);

// Declares the inputs that some options name. They may be those of another command, such as the job
// that `bisect` runs.
void cli_add_inputs(sc_output_rules *rules, const cli_arguments *arguments);

// Declares a file as an input. If it is a session, its save and its builds are declared too.
void cli_add_session_inputs(sc_output_rules *rules, const char *path);

// Claims an optional output. Returns NULL if `path` is NULL, or on failure.
sc_output *cli_claim(sc_output_rules *rules, const char *path, const sc_output_kind *kind,
                     sc_error *error);

// Claims the outputs of -o, --world and --sub-chunks, and notes --digests-only. Clear the result
// even after a failure, since some of them may have been claimed.
sc_outputs cli_claim_chunk_outputs(sc_output_rules *rules, const cli_arguments *arguments,
                                   sc_error *error);

// If one of the outputs is standard output, as with `-o -`, this redirects all that the command
// prints from here on to standard error, so that the two do not mix. Call it after the last claim.
void cli_reserve_standard_output(const sc_output_rules *rules);
