// Safe output: whatever simctl writes to a path that a user named goes through this interface.
//
// An output is claimed before the work begins: its path is resolved, once, and checked. It is then
// written as an unfinished file or folder beside that path, and committed by one rename, so it
// appears whole or not at all. The checks are made again at that moment, since a long job gives
// others time to put something there. These are the rules:
//
// - Nothing that holds data is replaced, unless the rules allow it and it is of the same kind.
// - The current folder and those above it are never replaced.
// - An output is never an input, and neither lies inside the other. The same goes for two outputs.
// - A symlink is followed, and stays as it is.
// - A pipe, a terminal, and standard output (also as "-") are written to directly.
#pragma once

#include "corpus/output/output_kinds.h"

#include <stdio.h>

// What one command's outputs must respect: its inputs, each other, and whether --overwrite was
// given. The rules must outlast the outputs.
typedef struct sc_output_rules sc_output_rules;

// Creates rules with no inputs, except that a file on standard input counts as one from the start.
sc_output_rules *sc_output_rules_create(bool may_overwrite);

// Frees the rules, which may be NULL. Their outputs must have been freed first.
void sc_output_rules_free(sc_output_rules *rules);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(sc_output_rules, sc_output_rules_free)

// Declares an input, which no output may replace or lie inside. This also binds outputs that are
// already claimed. It does nothing if `path` is NULL or does not exist.
void sc_output_rules_add_input(sc_output_rules *rules, const char *path);

// Declares a path that no output may replace, but that may have an output inside it.
void sc_output_rules_protect(sc_output_rules *rules, const char *path);

// A file or a folder that has been claimed for writing.
typedef struct sc_output sc_output;

// Checks that an output of that kind may be written to `path`, and reserves the path among the
// command's outputs. Nothing is written yet. Returns NULL on failure, or if `error` already holds
// one.
sc_output *sc_output_claim(sc_output_rules *rules, const char *path, const sc_output_kind *kind,
                           sc_error *error);

// Does the same for `name` in `folder`. If the folder does not exist, it is made when the output is
// opened.
sc_output *sc_output_claim_in(sc_output_rules *rules, const char *folder, const char *name,
                              const sc_output_kind *kind, sc_error *error);

// Gives up the claim, and removes whatever was written but not committed. `output` may be NULL.
void sc_output_free(sc_output *output);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(sc_output, sc_output_free)

// Returns the path as the user gave it, for messages.
const char *sc_output_name(const sc_output *output);

// Returns the resolved path, or NULL for an output that is written to directly, such as a pipe.
const char *sc_output_path(const sc_output *output);

// Returns whether any claimed output goes to standard output.
bool sc_output_rules_have_standard_output(const sc_output_rules *rules);

// Starts writing a file, and returns its stream, or NULL on failure. The output closes the stream,
// and reports write errors when it is committed.
FILE *sc_output_open(sc_output *output, sc_error *error);

// Starts writing a folder. Returns the absolute path of the unfinished folder, for the caller to
// fill, or NULL on failure.
const char *sc_output_open_folder(sc_output *output, sc_error *error);

// Puts what was written in its place. If `error` already holds a failure, it only returns false.
bool sc_output_commit(sc_output *output, sc_error *error);

// Opens a file, writes those bytes and commits it.
bool sc_output_write(sc_output *output, const void *bytes, size_t size, sc_error *error);

// Opens a file, copies the file at `from` into it and commits it.
bool sc_output_copy(sc_output *output, const char *from, sc_error *error);
