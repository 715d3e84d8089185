// One side of a bisection: a build with its job, or a file that was made earlier.
#pragma once

#include "goldens/process/program.h"
#include "goldens/process/scratch.h"
#include "sim/world/chunk.h"

typedef enum { SC_JOB_NONE, SC_JOB_REPLAY, SC_JOB_GEN, SC_JOB_OUTSIDE } sc_job_kind;

// The arguments that a build is run with. An outside program's have {out} among them.
typedef struct {
    sc_job_kind kind;
    const char *const *words;
    const char *session;           // of a replay
    const char *const *show_words; // those of `gen` that `show block` takes too
    sc_status status;              // that `gen` climbs to
    const char *folder;            // to run in; NULL for this one
    int32_t timeout_seconds;
} sc_build_job;

typedef struct {
    const char *name;    // for people
    const char *program; // NULL if nothing can be asked of it
    sc_build_job job;
    const char *stored; // if set, this is its output, and the program only explains it
} sc_side;

typedef struct {
    enum { SC_RAN, SC_REFUSED, SC_BROKE } kind; // refused: the build cannot do this job
    const char *how;                            // unless it ran; lasts as long as the scratch
} sc_side_result;

// Runs its job with `more` words, which may be NULL, leaving the output at `out`.
sc_side_result sc_run_side(const sc_side *side, const char *const *more, const char *out,
                           sc_scratch *scratch, sc_error *error);
