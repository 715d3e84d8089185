// A suite's manifest: a JSON file with a list of rows, each of which says what to run and what to
// compare the result with. docs/harness.md describes its keys.
#pragma once

#include "corpus/corpus_files/shards.h"
#include "corpus/digests/layers.h"
#include "corpus/output/output.h"
#include "corpus/seed_list.h"
#include "goldens/report.h"

// The manifest that `simctl check` looks for in the current folder.
#define SC_MANIFEST_NAME "simctl.json"

// One side of a row's comparison: either a `path` that exists already, or the `words` of a command
// that writes one. Both are NULL if the row has no such side.
typedef struct {
    const char *path;
    const char *const *words;
    bool is_simctl; // The words are arguments for simctl itself, and do not name a program.
} sc_row_side;

// One row of a suite. Each of its lists of texts ends with NULL.
typedef struct {
    const char *name, *system;
    const char *const *tags;
    const char *const *packs; // Its own, in place of the suite's, unless there are none.
    const sc_game *game;      // The version that it is about, or NULL.
    const char *skip;         // The reason not to run it, or NULL.
    bool is_optional; // It may go unmeasured, and a missing file or program is then no error.
    int32_t measures; // The fewest cases that it must measure if it runs at all, or 0.
    bool has_evidence;
    sc_evidence evidence;
    const char *seeds; // Its list of seeds as written, or NULL.

    // These are set only in a row that was made for one seed: the name of the row as it was
    // written, and that seed.
    const char *written_name, *seed;

    // A row has exactly one of these three: captures to check, the settings and digest of a pinned
    // check (see pinned.h), or a result to compare.
    const char *const *captures;
    const cJSON *pinned;
    sc_row_side actual;

    // What `actual` is compared with. If it has neither, it is checked as a capture.
    sc_row_side expected;
    const char *golden;

    // These narrow the comparison, as in sc_diff_options.
    const char *dimension;
    const sc_area *area;
    sc_layer_set layers;
    bool common_only;

    int32_t timeout_seconds; // For each command.
} sc_row;

// Returns whether any of the captures that the row names exists.
bool sc_row_has_captures(const sc_row *row);

// A manifest that has been read. Its paths have been joined to `folder` already.
typedef struct {
    const char *path;   // NULL for the built-in suite.
    const char *folder; // Its paths start from here, and its commands run here.
    const char *const *packs;
    const char *allow_path; // Its allow-list, or NULL.
    // The rows to run, and those that selection took out. The second list is kept so that the files
    // of those rows are still protected from being overwritten.
    SC_LIST(sc_row) rows, unchosen_rows;
    cJSON *json; // Owns most of the rows' texts.
    sc_arena arena;
} sc_manifest;

// Reads and checks a manifest. Returns NULL on failure. `path` must outlast the manifest.
sc_manifest *sc_manifest_read(const char *path, sc_error *error);

// Returns the built-in suite, goldens/data/suite.json, whose captures are in that folder.
sc_manifest *sc_manifest_built_in(const char *captures_folder, sc_error *error);

// Frees a manifest, which may be NULL.
void sc_manifest_free(sc_manifest *manifest);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(sc_manifest, sc_manifest_free)

// Declares every file and folder that the manifest reads as an input, which no output may replace.
void sc_manifest_add_inputs(const sc_manifest *manifest, sc_output_rules *rules);

// A borrowed array of texts.
typedef struct {
    const char *const *items;
    size_t count;
} sc_texts;

// Keeps the rows that have one of the tags and match one of the names; an empty list restricts
// nothing. A row's system counts as a tag, "!tag" drops the rows that have that tag, and names may
// have wildcards. It is an error if a tag or a name fits no row, or if no row is left.
bool sc_manifest_select(sc_manifest *manifest, sc_texts tags, sc_texts names, sc_error *error);

// Keeps the rows that belong to a shard. Fails if there are more shards than rows.
bool sc_keep_shard_of_rows(sc_manifest *manifest, sc_shard shard, sc_error *error);
