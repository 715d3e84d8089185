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

// Appends a --pack for each path of a list that ends with NULL.
void cli_add_pack_arguments(GPtrArray *argv, const char *const *packs);

// Returns whether a provenance is that of a generated area that can be made again. That is not so
// if its order came from a file, which may be gone or have changed.
bool cli_describes_gen(const cJSON *provenance);

// Returns the arguments of the `gen` that a provenance describes, with those of `packs` that it was
// made with. The vector is empty if it describes none, or if one of its packs is not among them.
GPtrArray *cli_job_of_provenance(const cJSON *provenance, const char *const *packs);

// Returns the arguments of the job that a file implies. For a session that is its replay, and
// `is_session` is set. For anything else it is what cli_job_of_provenance gives.
GPtrArray *cli_infer_job(const char *path, const char *const *packs, bool *is_session);
