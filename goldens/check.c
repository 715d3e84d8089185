// Walks a folder of captures, and hands each one to the reader for its kind.
//
// Saves, trace cases and recordings are folders, and are recognised by the files in them. Any other
// file is read once, parsed as JSON if it looks like JSON, and offered to each reader in turn. An
// error in one capture becomes a case of its own, so that the rest are still checked.
#include "goldens/check.h"

#include "corpus/anvil/anvil.h"
#include "corpus/files.h"
#include "corpus/output/output_kinds.h"
#include "corpus/output/paths.h"
#include "goldens/captures/builds/saved_build.h"
#include "goldens/captures/movement.h"
#include "goldens/captures/readers.h"
#include "goldens/captures/recording.h"
#include "goldens/captures/structure_starts.h"
#include "goldens/captures/traces/trace.h"
#include "goldens/saves/save.h"

enum { MAX_FOLDER_DEPTH = 32 };

// The first reader that recognises a file gets it, so the order matters.
static const sc_capture_reader *const readers[] = {
    &sc_scenario_reader,
    &sc_session_reader,
    &sc_flint_reader,
    &sc_stage_hash_reader,
    &sc_biome_hash_reader,
    &sc_block_array_reader,
    &sc_sample_row_reader,
    &sc_random_value_reader,
    &sc_noise_value_reader,
    &sc_density_value_reader,
    &sc_carver_dump_reader,
    &sc_column_dump_reader,
    &sc_bedrock_table_reader,
    &sc_upgrade_pair_reader,
    &sc_machine_reader,
    &sc_test_setting_reader,
    &sc_structure_start_reader,
    &sc_start_list_reader,
    &sc_feature_dump_reader,
    &sc_movement_reader,
    &sc_hash_prefix_reader,
    &sc_router_value_reader,
    &sc_loot_reader,
    &sc_spawn_point_reader,
};

// The state of one call of sc_check.
typedef struct {
    const sc_check_options *options;
    sc_report *report;
    GPtrArray *origins;        // for each case from `first` on, the path of its capture
    size_t first;              // the index in the report of the first case that this call adds
    GPtrArray *session_inputs; // the paths of the builds and saves that the sessions use
    sc_build_world build_world;
} walk;

static bool has_any_suffix(const char *path, const char *const *suffixes) {
    g_autofree char *lower = g_ascii_strdown(path, -1);
    while (*suffixes && !g_str_has_suffix(lower, *suffixes))
        suffixes++;
    return *suffixes != NULL;
}

// Tables also list sources and the like, so one that no reader recognises is passed over.
static bool is_table(const char *path) {
    return has_any_suffix(path, (const char *[]){".tsv", NULL});
}

// A folder of recordings may also list their names, so such a text is passed over too.
static bool is_note(const char *path) {
    return has_any_suffix(path, (const char *[]){".txt", NULL}) && sc_lies_beside_recordings(path);
}

// Whether a file in a folder is worth reading. A session may have any name, so it is also
// recognised by its first bytes.
static bool may_be_capture(const char *path) {
    static const char *const suffixes[] = {
        ".json",      ".jsonl", ".zst",       ".txt",         ".chunk",    ".snbt", ".nbt",
        ".litematic", ".schem", ".schematic", ".mcstructure", ".jsonl.gz", NULL};
    return has_any_suffix(path, suffixes) || is_table(path) ||
           sc_file_starts_like(path, SC_SESSION_START);
}

// Returns the first line that is neither blank nor from the game's log, with which lodestone's
// files may begin.
static char *first_line_of(const GString *text) {
    sc_lines lines = sc_lines_of(text->str, text->len);
    GString *line = g_string_new("");
    while (sc_next_line(&lines, line) && sc_is_log_line(line->str))
        continue;
    return g_string_free(line, false);
}

// Whether the JSON is a manifest, a report or an allow-list. These often lie beside the captures.
static bool is_simctl_file(const cJSON *json) {
    const cJSON *first = cJSON_IsArray(json) ? json->child : NULL;
    return sc_json_get(json, "simctl_suite") || sc_json_get(json, "exit_code") ||
           (sc_json_get(first, "case") && sc_json_get(first, "reason"));
}

// Records why no reader recognised a file. `was_named` says that the user named the file itself,
// and not just its folder. A file that was meant as a session goes to the session reader anyway,
// which can say what is wrong with it.
static void refuse_file(const sc_capture *capture, const sc_error *not_json, bool was_named) {
    bool is_session =
        has_any_suffix(capture->path, (const char *[]){".jsonl", ".jsonl.zst", NULL}) ||
        strstr(capture->text->str, "\"simctl_session\"");
    if (was_named && sc_json_get(capture->doc.root, "simctl_suite"))
        sc_fail(capture->error, "%s: it is a manifest; name it with --suite", capture->path);
    else if (!was_named && (is_simctl_file(capture->doc.root) || is_table(capture->path) ||
                            is_note(capture->path)))
        return;
    else if (is_session)
        sc_session_reader.check(capture);
    else if (sc_failed(not_json) && (was_named || g_str_has_suffix(capture->path, ".json")))
        *capture->error = *not_json;
    else if (was_named)
        sc_fail(capture->error, "%s: not a capture that simctl recognises", capture->path);
    else
        sc_fail_unsupported(capture->error, "simctl cannot reproduce this kind of capture");
}

// Checks one file. Returns false if it is not expected to give a case: it is a machine's settings,
// or no reader recognised it.
static bool check_file(sc_capture capture, bool was_named) {
    g_autoptr(GString) text = sc_read_text(capture.path, capture.error);
    if (!text)
        return true;
    g_autofree char *first_line = first_line_of(text);
    sc_error not_json = {0};
    bool has_json_name = g_str_has_suffix(capture.path, ".json");
    bool may_be_json = *first_line == '{' || *first_line == '[' || has_json_name;
    g_autoptr(cJSON) json =
        may_be_json ? sc_json_parse(text->str, text->len, capture.path, 1, &not_json) : NULL;
    capture.text = text;
    capture.first_line = first_line;
    capture.doc = SC_DOC(capture.path, json, capture.error);
    // Broken JSON could pass for a build in SNBT.
    bool is_broken = sc_failed(&not_json) && has_json_name;
    for (size_t i = 0; i < G_N_ELEMENTS(readers); i++) {
        if ((is_broken && readers[i] == &sc_machine_reader) || !readers[i]->recognises(&capture))
            continue;
        readers[i]->check(&capture);
        return readers[i] != &sc_test_setting_reader;
    }
    refuse_file(&capture, &not_json, was_named);
    return false;
}

static void check_path(walk *self, const char *path, int depth);

static void check_folder(walk *self, const sc_capture *folder, int depth) {
    if (depth == MAX_FOLDER_DEPTH)
        sc_fail(folder->error, "%s: folders nest deeper than the limit of %d", folder->path,
                MAX_FOLDER_DEPTH);
    if (sc_failed(folder->error) || !sc_check_listable(folder->path, folder->error))
        return;
    g_autoptr(GPtrArray) names = sc_list_folder(folder->path);
    for (guint i = 0; i < names->len; i++) {
        g_autofree char *path = g_build_filename(folder->path, names->pdata[i], NULL);
        if (g_file_test(path, G_FILE_TEST_IS_DIR) || may_be_capture(path) ||
            (g_str_has_suffix(path, ".zip") && sc_is_save(path)))
            check_path(self, path, depth + 1);
    }
}

static void check_path(walk *self, const char *path, int depth) {
    sc_error error = {0};
    sc_report *report = self->report;
    sc_capture capture = {.path = path,
                          .options = self->options,
                          .report = report,
                          .session_inputs = self->session_inputs,
                          .build_world = &self->build_world,
                          .error = &error};
    size_t before = report->count;
    bool is_capture = true;
    bool is_save = sc_is_save(path);
    if (is_save) {
        sc_check_save(&capture);
    } else if (sc_is_trace_case(path)) {
        sc_check_trace_case(&capture);
    } else if (sc_is_recording(path)) {
        sc_check_recording(&capture);
    } else if (g_file_test(path, G_FILE_TEST_IS_DIR)) {
        is_capture = false;
        check_folder(self, &capture, depth);
    } else {
        is_capture = check_file(capture, depth == 0);
    }
    // A capture that gives no case is reported, so that it cannot pass unnoticed. The exception is
    // one in a folder, which --area or --dimension may have left out on purpose.
    bool is_narrowed = self->options->area || self->options->dimension;
    if (report->count == before && (depth == 0 || (is_capture && !is_narrowed)))
        sc_fail_unsupported(&error, "it holds nothing to compare");
    if (sc_failed(&error))
        sc_case_fail(sc_report_add(report, SC_BY_VANILLA, "%s", path), &error);
    for (size_t i = before; is_save && i < report->count; i++)
        report->items[i]->save = sc_case_text(report->items[i], "%s", path);
    while (self->first + self->origins->len < report->count)
        g_ptr_array_add(self->origins, g_strdup(path));
}

static bool is_session_input(const walk *self, const char *path) {
    for (guint i = 0; i < self->session_inputs->len; i++)
        if (sc_same_file(path, self->session_inputs->pdata[i]))
            return true;
    return false;
}

// Removes the cases of builds and saves that a session uses, unless they are measured tests of
// their own. They are inputs, and need not be captures as well.
static void drop_session_input_cases(const walk *self) {
    sc_report *report = self->report;
    size_t kept = self->first;
    for (size_t i = self->first; i < report->count; i++) {
        const sc_case *judged = report->items[i];
        if ((judged->verdict == SC_NOT_MEASURED || sc_is_saved_build_case(judged)) &&
            is_session_input(self, self->origins->pdata[i - self->first]))
            sc_case_free(report->items[i]);
        else
            report->items[kept++] = report->items[i];
    }
    report->count = kept;
}

void sc_check(const char *path, const sc_check_options *options, sc_report *report) {
    g_autoptr(GPtrArray) origins = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) session_inputs = g_ptr_array_new_with_free_func(g_free);
    walk self = {options, report, origins, report->count, session_inputs, {0}};
    check_path(&self, path, 0);
    drop_session_input_cases(&self);
    sc_simulation_free(self.build_world.simulation);
    sc_session_free(self.build_world.session);
}
