#include "goldens/check.h"

#include "corpus/anvil/anvil.h"
#include "corpus/files.h"
#include "corpus/output/output_kinds.h"
#include "corpus/output/paths.h"
#include "goldens/captures/movement.h"
#include "goldens/captures/readers.h"
#include "goldens/captures/structure_starts.h"
#include "goldens/captures/traces/trace.h"
#include "goldens/saves/save.h"

enum { MAX_FOLDER_DEPTH = 32 };

static const sc_capture_reader *const readers[] = {
    &sc_session_reader,      &sc_flint_reader,           &sc_stage_hash_reader,
    &sc_biome_hash_reader,   &sc_block_array_reader,     &sc_sample_row_reader,
    &sc_random_value_reader, &sc_noise_value_reader,     &sc_density_value_reader,
    &sc_carver_dump_reader,  &sc_column_dump_reader,     &sc_machine_reader,
    &sc_test_setting_reader, &sc_structure_start_reader, &sc_start_list_reader,
    &sc_feature_dump_reader, &sc_movement_reader,
};

// One capture or folder that was named.
typedef struct {
    const sc_check_options *options;
    sc_report *report;
    GPtrArray *origins; // for each case from `first` on, the path that it came of
    size_t first;
    GPtrArray *session_inputs; // the builds and saves that its sessions use
} walk;

static bool has_ending(const char *path, const char *const *endings) {
    g_autofree char *lower = g_ascii_strdown(path, -1);
    while (*endings && !g_str_has_suffix(lower, *endings))
        endings++;
    return *endings != NULL;
}

// A session may have any name.
static bool may_be_capture(const char *path) {
    static const char *const endings[] = {".json", ".jsonl", ".zst",       ".txt",   ".chunk",
                                          ".snbt", ".nbt",   ".litematic", ".schem", NULL};
    return has_ending(path, endings) || sc_file_starts_like(path, SC_SESSION_START);
}

// Lodestone's files may begin with lines of the game's log, in brackets.
static char *first_line_of(const GString *text) {
    sc_lines lines = sc_lines_of(text->str, text->len);
    GString *line = g_string_new("");
    while (sc_next_line(&lines, line) && sc_is_log_line(line->str))
        continue;
    return g_string_free(line, false);
}

// simctl's own settings and reports often lie beside the captures.
static bool is_no_capture(const cJSON *json) {
    const cJSON *first = cJSON_IsArray(json) ? json->child : NULL;
    return sc_json_get(json, "simctl_suite") || sc_json_get(json, "exit_code") ||
           (sc_json_get(first, "case") && sc_json_get(first, "reason"));
}

// What was meant as a session is bad input, and the reader of sessions can say why.
static void refuse_file(const sc_capture *capture, const sc_error *not_json, bool was_named) {
    bool is_session = has_ending(capture->path, (const char *[]){".jsonl", ".jsonl.zst", NULL}) ||
                      strstr(capture->text->str, "\"simctl_session\"");
    if (was_named && sc_json_get(capture->doc.root, "simctl_suite"))
        sc_fail(capture->error, "%s: it is a manifest; name it with --suite", capture->path);
    else if (!was_named && is_no_capture(capture->doc.root))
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

// False for a file that is no capture in its own right.
static bool check_file(sc_capture capture, bool was_named) {
    g_autoptr(GString) text = sc_read_text(capture.path, capture.error);
    if (!text)
        return true;
    g_autofree char *first_line = first_line_of(text);
    sc_error not_json = {0};
    g_autoptr(cJSON) json =
        *first_line == '{' || *first_line == '[' || g_str_has_suffix(capture.path, ".json")
            ? sc_json_parse(text->str, text->len, capture.path, 1, &not_json)
            : NULL;
    capture.text = text;
    capture.first_line = first_line;
    capture.doc = (sc_doc){capture.path, json, capture.error};
    // Broken JSON could pass for a build in SNBT.
    bool is_broken = sc_failed(&not_json) && g_str_has_suffix(capture.path, ".json");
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
        if (g_file_test(path, G_FILE_TEST_IS_DIR) || may_be_capture(path))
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
                          .error = &error};
    size_t before = report->count;
    bool is_capture = true;
    if (sc_is_save(path)) {
        sc_check_save(&capture);
    } else if (sc_is_trace_case(path)) {
        sc_check_trace_case(&capture);
    } else if (g_file_test(path, G_FILE_TEST_IS_DIR)) {
        is_capture = false;
        check_folder(self, &capture, depth);
    } else {
        is_capture = check_file(capture, depth == 0);
    }
    // Among several captures, --area and --dimension may rightly leave one nothing.
    bool is_narrowed = self->options->area || self->options->dimension;
    if (report->count == before && (depth == 0 || (is_capture && !is_narrowed)))
        sc_fail_unsupported(&error, "it holds nothing to compare");
    if (sc_failed(&error))
        sc_case_fail(sc_report_add(report, SC_BY_VANILLA, "%s", path), &error);
    while (self->first + self->origins->len < report->count)
        g_ptr_array_add(self->origins, g_strdup(path));
}

static bool is_session_input(const walk *self, const char *path) {
    for (guint i = 0; i < self->session_inputs->len; i++)
        if (sc_same_file(path, self->session_inputs->pdata[i]))
            return true;
    return false;
}

// A build or a save that lies beside a session that uses it need not be a capture as well.
static void pass_over_session_inputs(const walk *self) {
    sc_report *report = self->report;
    size_t kept = self->first;
    for (size_t i = self->first; i < report->count; i++) {
        if (report->items[i]->verdict == SC_NOT_MEASURED &&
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
    walk self = {options, report, origins, report->count, session_inputs};
    check_path(&self, path, 0);
    pass_over_session_inputs(&self);
}
