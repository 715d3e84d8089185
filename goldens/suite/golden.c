#include "goldens/suite/golden.h"

#include "corpus/files.h"
#include "corpus/store.h"
#include "goldens/process/scratch.h"

#include <glib/gstdio.h>

char *sc_pending_path(const char *golden) {
    return g_strconcat(golden, ".pending", NULL);
}

// A save has the kind "save", and so has a digest file that was made from one. Either may be a
// capture.
static bool is_earlier_run(const sc_source *source) {
    const char *kind = cJSON_GetStringValue(sc_json_get(source->provenance, "kind"));
    return g_strcmp0(kind, "corpus") == 0 || g_strcmp0(kind, "run") == 0;
}

// Returns whether the row uses the golden's path as a capture: as a file that it checks, or as its
// expected side, or a part of that, unless that is declared to be a previous run.
static bool holds_as_capture(const sc_row *row, const char *golden) {
    bool holds = row->expected.path && row->evidence != SC_BY_PREVIOUS_RUN &&
                 sc_path_within(golden, row->expected.path);
    for (const char *const *path = row->captures; path && *path; path++)
        holds |= sc_path_within(golden, *path) && g_file_test(*path, G_FILE_TEST_IS_REGULAR);
    return holds;
}

bool sc_check_replaceable(const sc_manifest *manifest, const char *golden, sc_error *error) {
    size_t chosen = manifest->rows.count;
    for (size_t i = 0; i < chosen + manifest->unchosen_rows.count; i++) {
        const sc_row *row =
            i < chosen ? &manifest->rows.items[i] : &manifest->unchosen_rows.items[i - chosen];
        if (holds_as_capture(row, golden))
            return sc_fail(error, "%s: the row \"%s\" has it as a capture, so it is never replaced",
                           golden, row->name);
    }
    if (!g_file_test(golden, G_FILE_TEST_EXISTS))
        return true;
    sc_error unread = {0};
    g_autoptr(sc_source) source = sc_source_open(golden, &unread);
    if (!source)
        return sc_fail(error, "%s; it may be a capture, so it is never replaced", unread.message);
    return is_earlier_run(source) ||
           sc_fail(error,
                   "%s: it is no earlier run and may be a capture, so it is never replaced; name "
                   "it as \"expected\"",
                   golden);
}

// Writes a source as a corpus or a run, or as a digest file if it has only digests.
static bool store_source(const sc_source *source, sc_output *output, sc_error *error) {
    sc_outputs outputs = {.file = output, .digests_only = !source->read_chunk};
    g_autoptr(sc_store) store = sc_store_create(&outputs, error);
    sc_world_digest total;
    return store && sc_store_add_source(store, source, 0, error) &&
           sc_store_finish(
               store,
               (sc_store_extras){.provenance = source->provenance, .timeline = source->timeline},
               &total, error);
}

// Claims a golden or a pending file, whose folder is made if need be. Both exist to be replaced, so
// the callers' rules allow that without --overwrite.
static sc_output *claim(sc_output_rules *rules, const char *path, sc_error *error) {
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *name = g_path_get_basename(path);
    return sc_output_claim_in(rules, strcmp(folder, ".") == 0 ? "" : folder, name,
                              &sc_chunk_file_kind, error);
}

bool sc_write_pending(const char *golden, const char *result_path, sc_error *error) {
    g_autofree char *pending = sc_pending_path(golden);
    g_autoptr(sc_source) source = sc_source_open(result_path, error);
    g_autoptr(sc_output_rules) rules = sc_output_rules_create(true);
    sc_output_rules_add_input(rules, result_path);
    sc_output_rules_add_input(rules, golden);
    g_autoptr(sc_output) output = claim(rules, pending, error);
    if (!output)
        return false;
    if (is_earlier_run(source) && !g_file_test(result_path, G_FILE_TEST_IS_DIR))
        return sc_output_copy(output, result_path, error);
    if (!cJSON_IsObject(source->provenance))
        return sc_fail(error, "%s: its provenance is not an object", result_path);
    // Once accepted this is a golden, so it must have a kind that can be replaced again.
    cJSON_DeleteItemFromObject(source->provenance, "kind");
    cJSON_AddStringToObject(source->provenance, "kind", source->timeline ? "run" : "corpus");
    return store_source(source, output, error);
}

void sc_remove_pending(const char *golden) {
    g_autofree char *pending = sc_pending_path(golden);
    if (sc_is_of_kind(pending, &sc_chunk_file_kind))
        (void)g_remove(pending);
}

bool sc_accept_pending(const char *golden, sc_error *error) {
    g_autofree char *pending = sc_pending_path(golden);
    g_autoptr(sc_output_rules) rules = sc_output_rules_create(true);
    sc_output_rules_add_input(rules, pending);
    g_autoptr(sc_output) output = claim(rules, golden, error);
    if (!output || !sc_output_copy(output, pending, error))
        return false;
    sc_remove_pending(golden);
    return true;
}
