// The job that `simctl bisect` runs on each side. It is given as the arguments after `--`, or is
// inferred from a file that is being compared.
#pragma once

#include "cli/arguments.h"
#include "goldens/bisect/side.h"

// A job, and the memory that it points into.
typedef struct {
    sc_build_job job;
    cli_arguments parsed; // its arguments as `gen` or `replay` reads them; empty for any other job
    GPtrArray *argv, *show_argv; // own `job.words` and `job.show_words`
} cli_bisect_job;

// Parses a job's arguments, and takes over `argv`. If that is empty, the job's kind is SC_JOB_NONE.
// Start `job` from {0}, and clear it afterwards even if this fails.
bool cli_read_job(cli_bisect_job *job, GPtrArray *argv, sc_error *error);

// Frees what a job holds.
void cli_bisect_job_clear(cli_bisect_job *job);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(cli_bisect_job, cli_bisect_job_clear)

// Returns the arguments of the job that a file implies. For a session that is its replay, and
// `is_session` is set. For a corpus it is the `gen` that its provenance describes, provided that it
// was made with these packs. For anything else the vector is empty.
GPtrArray *cli_infer_job(const char *path, const char *const *packs, bool *is_session);
