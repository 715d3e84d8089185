// Running git. Each function returns text to free with g_free, or NULL with git's complaint in
// `error`.
#pragma once

#include "goldens/process/program.h"

// The arguments to put before `git` in a command. Inside a git hook these variables name the
// caller's repository, and would override the folder that git is run in.
#define SC_WITHOUT_GIT_VARIABLES                                                                   \
    "env", "-u", "GIT_DIR", "-u", "GIT_WORK_TREE", "-u", "GIT_INDEX_FILE"

// Runs git in a folder with the arguments up to NULL, and returns what it printed, trimmed. It does
// nothing if `error` has already failed.
char *sc_git(const char *folder, sc_error *error, ...) G_GNUC_NULL_TERMINATED;

// Returns the full hash of the commit that a branch, a tag or another reference names.
char *sc_git_commit(const char *folder, const char *reference, sc_error *error);

// Returns the first line of a commit's message.
char *sc_git_subject(const char *folder, const char *commit, sc_error *error);
