// Finding the commit at which a job's output changed, with `git bisect run` in a scratch clone.
#pragma once

#include "goldens/bisect/side.h"
#include "goldens/compare/diff.h"

// What `git bisect run` makes of an exit code.
typedef enum {
    SC_STEP_GOOD = 0,
    SC_STEP_BAD = 1,
    SC_STEP_SKIP = 125,
    SC_STEP_ABORT = 128
} sc_step_code;

typedef struct {
    const char *build;   // a shell command, run in the work tree
    const char *program; // within the work tree
    sc_build_job job;
    const char *expected; // NULL, outside a step, for what the good commit gives
    sc_diff_options diff;
    bool skips_crashes;
} sc_commit_test;

typedef struct {
    sc_step_code code;
    bool has_crashed;
    char reason[SC_ERROR_MESSAGE_BYTES];
} sc_step_result;

// Builds the work tree, runs the job and compares.
sc_step_result sc_test_work_tree(const sc_commit_test *test, const char *tree);

typedef struct {
    sc_commit_test test;
    const char *repository, *good, *bad;
    const char *const *step_words; // run a step, given --expected FILE next and then -- and the job
    void (*tell)(const char *progress);
} sc_commit_search;

typedef struct {
    char *commit, *subject;
    char *suspects; // if skipped commits may be to blame instead: their hashes, a line each
} sc_culprit;

// Then pinpoints the culprit's difference, as sc_pinpoint does. The repository is only read.
bool sc_bisect_commits(const sc_commit_search *search, const char *bundle, sc_culprit *culprit,
                       sc_report *report, sc_error *error);
