// One side of a bisection: a program with the job to run it on, or a file that was made earlier.
#pragma once

#include "goldens/process/program.h"
#include "goldens/process/scratch.h"
#include "sim/world/chunk.h"

// A job is simctl's `replay`, simctl's `gen`, or a run of a program that is not simctl.
typedef enum { SC_JOB_NONE, SC_JOB_REPLAY, SC_JOB_GEN, SC_JOB_OUTSIDE } sc_job_kind;

// What a build of a program is run with.
typedef struct {
    sc_job_kind kind;
    const char *const *argv;      // its arguments; an outside program's have {out} among them
    const char *session;          // the path of a replay's session
    const char *const *show_argv; // the arguments of `gen` that `show block` takes too
    sc_status status;             // the chunk status that `gen` generates to
    const char *folder;           // to run in; NULL for this process's own
    int32_t timeout_seconds;
} sc_build_job;

// The expected or the actual side.
typedef struct {
    const char *name;    // as it is reported
    const char *program; // NULL if there is none to run
    sc_build_job job;
    const char *stored; // if set, this is its output, and the program is run only to explain it
} sc_side;

// What came of running a side.
typedef struct {
    enum {
        SC_SIDE_RAN,     // it left its output
        SC_SIDE_REFUSED, // it could not be started, or said that it cannot do this job
        SC_SIDE_CRASHED  // it failed in any other way, which includes timing out
    } kind;
    const char *how; // describes the failure, and lasts as long as the scratch; NULL if it ran
} sc_side_result;

// Runs a side's job with `more` arguments, which may be NULL. The output goes to `out`, and
// whatever was there is removed first.
sc_side_result sc_run_side(const sc_side *side, const char *const *more, const char *out,
                           sc_scratch *scratch, sc_error *error);
