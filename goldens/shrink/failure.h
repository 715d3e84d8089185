// Running a session to learn how it fails, in words that a smaller session must repeat.
#pragma once

#include "goldens/process/scratch.h"

typedef struct {
    const char *program; // the simctl that fails
    const char *good;    // if set, the failure is that the two differ
    const char *test;    // if set, the failure is this shell command's
    const char *const *packs;
    int32_t timeout_seconds;
} sc_trial;

typedef struct {
    char *words;     // NULL if it does not fail; free with g_free
    int line;        // of the first failed expectation, or 0
    bool is_refused; // the session could not be run, and `words` says why
} sc_failure;

sc_failure sc_try_session(const sc_trial *trial, const char *path, sc_scratch *scratch,
                          sc_error *error);
