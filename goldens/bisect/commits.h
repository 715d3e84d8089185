// Finding the commit at which a job's output changed, with `git bisect run` in a scratch clone.
#pragma once

#include "goldens/bisect/side.h"
#include "goldens/compare/diff.h"

// The exit codes that `git bisect run` understands.
typedef enum {
    SC_STEP_GOOD = 0,
    SC_STEP_BAD = 1,
    SC_STEP_SKIP = 125,
    SC_STEP_ABORT = 128
} sc_step_code;

// How to test one commit.
typedef struct {
    const char *build;   // a shell command, run in the work tree
    const char *program; // what the build leaves: absolute, or relative to the work tree
    sc_build_job job;
    const char *expected; // the reference; a search may pass NULL for the good commit's output
    sc_diff_options diff;
    bool skips_crashes; // a commit that crashes is skipped instead of being bad
} sc_commit_test;

// What came of testing one commit. The reason is worded to follow the name of the commit.
typedef struct {
    sc_step_code code;
    bool has_crashed;
    char reason[SC_ERROR_MESSAGE_BYTES];
} sc_step_result;

// Builds a work tree, runs the job and compares its output with the reference. This is one step of
// a bisection.
sc_step_result sc_test_work_tree(const sc_commit_test *test, const char *tree);

// A search between two commits of a repository.
typedef struct {
    sc_commit_test test;
    const char *repository, *good, *bad;
    // The command that runs one step. `--expected FILE --` and the job's arguments are appended.
    const char *const *step_argv;
    void (*on_progress)(
        const char *progress); // gets a line of progress before each build of its own
} sc_commit_search;

// The first bad commit. The caller frees each member with g_free.
typedef struct {
    char *commit, *subject;
    char *suspects; // if skipped commits may be to blame instead: their hashes, a line each
} sc_culprit;

// Finds the first bad commit, and then pinpoints its difference from the good one, as sc_pinpoint
// does. If the bad commit matches, it reports that and leaves `culprit` as it is. The repository is
// only read.
bool sc_bisect_commits(const sc_commit_search *search, const char *bundle, sc_culprit *culprit,
                       sc_report *report, sc_error *error);
