// A suite's manifest: its rows, and what each compares with what. See docs/harness.md.
#pragma once

#include "corpus/digests/layers.h"
#include "corpus/output/output.h"
#include "corpus/seed_list.h"
#include "goldens/report.h"

#define SC_MANIFEST_NAME "simctl.json"

// Where one side of a comparison comes from: a file, or a command that leaves one.
typedef struct {
    const char *path;
    const char *const *words;
    bool is_simctl; // the words are simctl's own arguments
} sc_supplier;

typedef struct {
    const char *name, *system;
    const char *const *tags; // each list ends with NULL
    const char *skip;        // why it is not measured, or NULL
    bool is_optional;        // it may go unmeasured, and what is missing is then no error
    int32_t measures;        // how many cases it must measure, if it runs at all; 0 for any number
    bool has_evidence;
    sc_evidence evidence;
    const char *seeds;         // as written, or NULL
    const char *family, *seed; // of a row that was made for a seed: the name as written, and that

    // A row has one of these three.
    const char *const *captures;
    const cJSON *pinned;
    sc_supplier actual;

    // With neither, what `actual` leaves is checked as a capture.
    sc_supplier expected;
    const char *golden;

    const char *dimension;
    const sc_area *area;
    sc_layer_set layers;
    bool common_only;
    int32_t timeout_seconds;
} sc_row;

// Whether any of the captures that the row names is there.
bool sc_row_has_captures(const sc_row *row);

typedef struct {
    const char *path;   // NULL for the built-in suite
    const char *folder; // that its paths start from, and its commands run in
    const char *const *packs;
    const char *allow_path;
    SC_LIST(sc_row) rows, unchosen_rows;
    cJSON *json;
    sc_arena arena;
} sc_manifest;

sc_manifest *sc_manifest_read(const char *path, sc_error *error);
sc_manifest *sc_manifest_built_in(const char *captures_folder, sc_error *error);
void sc_manifest_free(sc_manifest *manifest);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(sc_manifest, sc_manifest_free)

// Adds every file and folder that the manifest names to be read.
void sc_manifest_add_inputs(const sc_manifest *manifest, sc_output_rules *rules);

typedef struct {
    const char *const *items;
    size_t count;
} sc_texts;

// Drops the rows that have none of the tags, or match none of the names. A row's system is a tag
// too, and "!tag" drops those that have it. A tag or a name that fits no row is an error.
bool sc_manifest_select(sc_manifest *manifest, sc_texts tags, sc_texts names, sc_error *error);
