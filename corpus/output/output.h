// The one way in which anything reaches a path that a user named.
//
// An output is claimed before the work begins: its path is resolved, once, and checked. It is then
// written as a draft beside that path, and committed by one rename, so it appears whole or not at
// all. The checks are made again at that moment, since a long job gives others time to put
// something there.
//
// - Nothing that holds data is replaced, unless the rules allow it and it is of the same kind.
// - The current folder and those above it are never replaced.
// - An output is never an input, and neither lies inside the other. The same goes for two outputs.
// - A symlink is followed, and stays as it is.
// - A pipe, a terminal, and standard output (also as "-") are written to directly.
#pragma once

#include "corpus/output/output_kinds.h"

#include <stdio.h>

// What the outputs of one command must respect. It must outlast them.
typedef struct sc_output_rules sc_output_rules;

// The file on standard input counts as an input from the start.
sc_output_rules *sc_output_rules_create(bool may_overwrite);
void sc_output_rules_free(sc_output_rules *rules);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(sc_output_rules, sc_output_rules_free)

// `path` may be NULL, or name nothing. Outputs that are already claimed respect it too.
void sc_output_rules_add_input(sc_output_rules *rules, const char *path);

// For what must not be replaced, but may have an output inside it.
void sc_output_rules_protect(sc_output_rules *rules, const char *path);

typedef struct sc_output sc_output;

// NULL on failure, or if `error` already holds one.
sc_output *sc_output_claim(sc_output_rules *rules, const char *path, const sc_output_kind *kind,
                           sc_error *error);

// Likewise, for `name` in a folder that is made when the output is opened, if need be.
sc_output *sc_output_claim_in(sc_output_rules *rules, const char *folder, const char *name,
                              const sc_output_kind *kind, sc_error *error);

// Gives up the claim, and removes a draft that was not committed.
void sc_output_free(sc_output *output);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(sc_output, sc_output_free)

// As it was named, for messages.
const char *sc_output_name(const sc_output *output);

// As it was resolved; NULL for an output that is written to directly.
const char *sc_output_path(const sc_output *output);

// Whether an output that is claimed goes there.
bool sc_output_rules_have_standard_output(const sc_output_rules *rules);

// Starts a file. Write errors are reported when it is committed. NULL on failure.
FILE *sc_output_open(sc_output *output, sc_error *error);

// Starts a folder, and gives the absolute path of its draft. NULL on failure.
const char *sc_output_open_folder(sc_output *output, sc_error *error);

// Does nothing but fail if `error` holds a failure.
bool sc_output_commit(sc_output *output, sc_error *error);

// Opens a file, writes those bytes and commits it.
bool sc_output_write(sc_output *output, const void *bytes, size_t size, sc_error *error);

// Likewise, with the bytes of another file.
bool sc_output_copy(sc_output *output, const char *from, sc_error *error);
