// Running a session to learn how it fails. The failure is summed up in a signature, and a smaller
// session fails the same way if its signature is equal.
#pragma once

#include "goldens/process/scratch.h"

// What counts as failing. With neither `good` nor `command`, it is an unmet expectation or a crash.
typedef struct {
    const char *program; // the simctl that fails
    const char *good;    // if set, the failure is that the run of this other simctl differs
    const char *command; // if set, the failure is that this shell command does not exit with 0
    const char *const *packs;
    const char *game; // the version that the user named, or NULL
    int32_t timeout_seconds;
} sc_failure_test;

// How one session failed.
typedef struct {
    // Describes the failure with nothing that shrinking should be free to change, such as a tick or
    // a line number. It is NULL if the session does not fail. Free it with g_free.
    char *signature;
    int line;        // the line of the first unmet expectation, or 0
    bool is_refused; // the session could not be run at all, and the signature says why
} sc_failure;

// Runs the session at `path` in another process, so that a crash or a hang is a failure like any
// other.
sc_failure sc_try_session(const sc_failure_test *test, const char *path, sc_scratch *scratch,
                          sc_error *error);
