// Asking git. Each call gives text to free, or NULL and git's complaint.
#pragma once

#include "goldens/process/program.h"

// Words to put before git. Inside a hook these name the caller's repository, whatever the folder.
#define SC_WITHOUT_GIT_VARIABLES                                                                   \
    "env", "-u", "GIT_DIR", "-u", "GIT_WORK_TREE", "-u", "GIT_INDEX_FILE"

// What it printed, trimmed.
char *sc_git(const char *folder, sc_error *error, ...) G_GNUC_NULL_TERMINATED;

// The full hash.
char *sc_git_commit(const char *folder, const char *reference, sc_error *error);
char *sc_git_subject(const char *folder, const char *commit, sc_error *error);
