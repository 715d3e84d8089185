#include "cli/suite.h"

#include "cli/outputs.h"
#include "cli/parts.h"
#include "cli/print.h"
#include "cli/report.h"
#include "goldens/allow_list.h"
#include "goldens/process/git.h"
#include "goldens/suite/spread.h"
#include "replay/session/session.h"
#include "worldgen/ladder/generator.h"

#include <simctl/version.h>

#define DEFAULT_CAPTURES "../shared/vanilla"

typedef struct {
    const cli_arguments *arguments;
    const sc_manifest *manifest;
    sc_suite_options options;
    sc_report report;
    GString *job; // all that its shards must have in common
    size_t job_rows;
    cJSON *rows;
    size_t row_counts[SC_VERDICTS];
    bool has_stopped;
} suite;

static bool has_any_capture(const sc_manifest *manifest) {
    for (size_t i = 0; i < manifest->rows.count; i++)
        if (sc_row_has_captures(&manifest->rows.items[i]))
            return true;
    return false;
}

static sc_manifest *find_manifest(const cli_arguments *arguments, sc_error *error) {
    const char *path = arguments->given[CLI_SUITE], *captures = arguments->given[CLI_CAPTURES];
    if (path && captures) {
        sc_fail(error, "--captures is for the built-in suite; a manifest names its own");
        return NULL;
    }
    if (path || (!captures && g_file_test(SC_MANIFEST_NAME, G_FILE_TEST_EXISTS)))
        return sc_manifest_read(path ? path : SC_MANIFEST_NAME, error);
    captures = captures ? captures : g_getenv("SIMCTL_CAPTURES");
    bool is_named = captures && *captures;
    g_autoptr(sc_manifest) built_in =
        sc_manifest_built_in(is_named ? captures : DEFAULT_CAPTURES, error);
    if (built_in && is_named && !has_any_capture(built_in))
        sc_fail(error, "%s %s: %s",
                arguments->given[CLI_CAPTURES] ? "--captures" : "SIMCTL_CAPTURES", captures,
                g_file_test(captures, G_FILE_TEST_IS_DIR) ? "it holds none of the suite's captures"
                                                          : "there is no such folder");
    return sc_failed(error) ? NULL : g_steal_pointer(&built_in);
}

sc_manifest *cli_open_manifest(const cli_arguments *arguments, sc_error *error) {
    g_autoptr(sc_manifest) manifest = find_manifest(arguments, error);
    return manifest && sc_spread_rows(manifest, &arguments->seeds, error)
               ? g_steal_pointer(&manifest)
               : NULL;
}

bool cli_is_in_ci(void) {
    const char *ci = g_getenv("CI");
    return ci && *ci && strcmp(ci, "0") != 0 && g_ascii_strcasecmp(ci, "false") != 0;
}

static cJSON *describe_row(const sc_row *row) {
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "name", row->name);
    cJSON_AddStringToObject(json, "system", row->system);
    cJSON *tags = cJSON_AddArrayToObject(json, "tags");
    for (const char *const *tag = row->tags; *tag; tag++)
        cJSON_AddItemToArray(tags, cJSON_CreateString(*tag));
    return json;
}

static void list_rows(const sc_manifest *manifest, cli_format format) {
    g_autoptr(cJSON) json = cJSON_CreateObject();
    cJSON *rows = cJSON_AddArrayToObject(json, "rows");
    for (size_t i = 0; i < manifest->rows.count; i++) {
        const sc_row *row = &manifest->rows.items[i];
        cJSON *entry = describe_row(row), *evidence = cJSON_AddArrayToObject(entry, "evidence");
        bool has_evidence = row->has_evidence && !row->skip;
        if (has_evidence)
            cJSON_AddItemToArray(evidence, cJSON_CreateString(sc_evidence_names[row->evidence]));
        cJSON_AddItemToArray(rows, entry);
        g_autofree char *tags = g_strjoinv(" ", (char **)row->tags);
        g_autofree char *line =
            g_strdup_printf("%-12s %-36s %-20s %s", row->system, row->name,
                            has_evidence ? sc_evidence_names[row->evidence] : "", tags);
        if (format == CLI_PRETTY)
            cli_line(stdout, "%s", g_strchomp(line));
    }
    if (format == CLI_JSON)
        cli_print_json(json);
}

static double seconds_since(int64_t start) {
    int64_t milliseconds = (g_get_monotonic_time() - start) / 1000;
    return (double)milliseconds / 1000;
}

static cJSON *row_json(const sc_row *row, const sc_row_summary *summary, double seconds) {
    cJSON *json = describe_row(row), *evidence = cJSON_AddArrayToObject(json, "evidence"),
          *cases = cJSON_AddObjectToObject(json, "summary");
    cJSON_AddStringToObject(json, "verdict", sc_row_verdict_names[summary->verdict]);
    if (summary->reason)
        cJSON_AddStringToObject(json, "reason", summary->reason);
    SC_EACH_BIT (kind, summary->evidence)
        cJSON_AddItemToArray(evidence, cJSON_CreateString(sc_evidence_names[kind]));
    for (sc_verdict verdict = 0; verdict < SC_VERDICTS; verdict++)
        cJSON_AddNumberToObject(cases, sc_verdict_names[verdict], (double)summary->cases[verdict]);
    sc_add_counts_json(json, summary->tallies.items, summary->tallies.count);
    cJSON_AddNumberToObject(json, "seconds", seconds);
    return json;
}

static void print_row(const sc_row *row, const sc_row_summary *summary) {
    g_autoptr(GString) line = g_string_new("");
    g_string_printf(line, "%-12s  %s: %s", sc_row_verdict_names[summary->verdict], row->system,
                    row->name);
    const char *separator = " [";
    SC_EACH_BIT (kind, summary->evidence) {
        g_string_append(g_string_append(line, separator), sc_evidence_names[kind]);
        separator = ", ";
    }
    separator = summary->evidence ? "] " : ": ";
    bool has_counts = summary->evidence || summary->verdict != SC_NOT_MEASURED;
    for (sc_verdict verdict = 0; has_counts && verdict < SC_VERDICTS; verdict++) {
        if (summary->cases[verdict] == 0)
            continue;
        g_string_append_printf(line, "%s%zu %s", separator, summary->cases[verdict],
                               sc_verdict_names[verdict]);
        separator = ", ";
    }
    if (!has_counts)
        g_string_append_printf(line, ": %s", summary->reason);
    cli_line(stdout, "%s", line->str);
}

// In full only what fails, unless all is asked for.
static void print_cases(const suite *self, const sc_report *cases) {
    const char *const *given = self->arguments->given;
    for (size_t i = 0; i < cases->count; i++) {
        const sc_case *judged = cases->items[i];
        bool is_excused = judged->verdict == SC_DEFECT || judged->is_declared;
        if (given[CLI_VERBOSE] ||
            (judged->verdict != SC_MATCHES && (given[CLI_STRICT] || !is_excused)))
            cli_print_case(judged);
        else if (judged->verdict == SC_DEFECT)
            cli_line(stdout, "defect: %s: %s", judged->name, judged->reason);
        else if (judged->is_fixed)
            cli_line(stdout, "fixed: %s is on the allow-list, yet it matches", judged->name);
    }
    (void)fflush(stdout);
}

// The built-in list excuses cases by name, so it must not meet a user's files of the same names.
static bool allow(const suite *self, sc_report *cases, sc_error *error) {
    const char *own = self->arguments->given[CLI_ALLOW], *listed = self->manifest->allow_path;
    return (!own || sc_apply_allow_list(cases, own, error)) &&
           (!listed || sc_apply_allow_list(cases, listed, error)) &&
           (own || self->manifest->path || sc_apply_allow_list(cases, NULL, error));
}

static void run_row(suite *self, const sc_row *row, sc_error *error) {
    const char *const *given = self->arguments->given;
    sc_row passed_over = *row;
    passed_over.skip = "an earlier row failed, and --fail-fast was given";
    int64_t start = g_get_monotonic_time();
    sc_report cases = {0};
    sc_run_row(self->manifest, self->has_stopped ? &passed_over : row, &self->options, &cases);
    if (sc_was_told_to_stop())
        sc_fail(error, "interrupted");
    allow(self, &cases, error);
    sc_row_summary summary = sc_summarise_row(&cases);
    self->row_counts[summary.verdict]++;
    cJSON_AddItemToArray(self->rows, row_json(row, &summary, seconds_since(start)));
    if (self->arguments->format == CLI_PRETTY && !sc_failed(error)) {
        print_row(row, &summary);
        print_cases(self, &cases);
    }
    self->has_stopped |=
        given[CLI_FAIL_FAST] && sc_report_failure_code(&cases, given[CLI_STRICT]) != SC_EXIT_OK;
    for (size_t i = 0; i < cases.count; i++)
        SC_PUSH(self->report, cases.items[i]);
    g_free(cases.items);
    g_free(summary.tallies.items);
}

// Outside a repository there is no commit, and that is no error.
static void add_commit(cJSON *json, const suite *self) {
    const char *folder = self->manifest->path ? self->manifest->folder : ".",
               *given = self->arguments->given[CLI_COMMIT];
    sc_error ignored = {0};
    g_autofree char *commit = sc_git_commit(folder, given ? given : "HEAD", &ignored);
    if (commit || given)
        cJSON_AddStringToObject(json, "commit", commit ? commit : given);
    if (!commit)
        return;
    g_autofree char *subject = sc_git_subject(folder, commit, &ignored);
    g_autofree char *changes =
        given ? NULL : sc_git(folder, &ignored, "status", "--porcelain", "-uno", NULL);
    if (subject)
        cJSON_AddStringToObject(json, "subject", subject);
    if (changes)
        cJSON_AddBoolToObject(json, "dirty", *changes != '\0');
}

static cJSON *describe_run(const suite *self) {
    cJSON *json = cJSON_CreateObject();
    g_autoptr(GDateTime) now = g_date_time_new_now_utc();
    g_autofree char *time = g_date_time_format(now, "%Y-%m-%dT%H:%M:%SZ");
    cJSON_AddStringToObject(json, "simctl", SC_VERSION);
    cJSON_AddStringToObject(json, "game", SC_GAME_VERSION);
    cJSON_AddStringToObject(json, "suite",
                            self->manifest->path ? self->manifest->path : "built-in");
    cJSON_AddStringToObject(json, "time", time);
    if (self->arguments->format == CLI_JSON)
        add_commit(json, self);
    return json;
}

static void print_ending(const suite *self) {
    const size_t *rows = self->row_counts;
    printf("rows: %zu green, %zu red, %zu with defects, %zu not measured, %zu errors\n",
           rows[SC_MATCHES], rows[SC_DIFFERS], rows[SC_DEFECT], rows[SC_NOT_MEASURED],
           rows[SC_UNREADABLE]);
    cli_print_totals(&self->report);
    cli_print_errors(&self->report);
}

static sc_exit_code run_rows(suite *self, sc_error *error) {
    int64_t start = g_get_monotonic_time();
    g_autoptr(cJSON) more = cJSON_CreateObject();
    cJSON *run = describe_run(self);
    cJSON_AddItemToObject(more, "run", run);
    self->rows = cJSON_AddArrayToObject(more, "rows");
    for (size_t i = 0; i < self->manifest->rows.count && !sc_failed(error); i++)
        run_row(self, &self->manifest->rows.items[i], error);
    cJSON_AddNumberToObject(run, "seconds", seconds_since(start));
    cli_mark_part(more, self->arguments, self->job, self->job_rows);
    sc_exit_code code = sc_report_exit_code(&self->report, self->arguments->given[CLI_STRICT]);
    if (!sc_failed(error) && self->arguments->format == CLI_PRETTY)
        print_ending(self);
    else if (!sc_failed(error))
        cli_print_report(self->arguments, &self->report, more);
    sc_report_clear(&self->report);
    return code;
}

// --pack comes first, then the manifest's, then $SIMCTL_PACK. The built-in suite's comes last.
static const char *const *choose_packs(const cli_arguments *arguments,
                                       const sc_manifest *manifest) {
    const char *const *given = arguments->packs.items;
    if (arguments->given[CLI_PACK] || !manifest->packs[0])
        return given;
    if (manifest->path)
        return manifest->packs;
    return !given[0] && g_file_test(manifest->packs[0], G_FILE_TEST_EXISTS) ? manifest->packs
                                                                            : given;
}

static GString *describe_job(const cli_arguments *arguments, const sc_manifest *manifest) {
    g_autofree char *written = sc_json_print(manifest->json);
    GString *job = g_string_append(g_string_new(SC_VERSION), written);
    for (size_t i = 0; i < manifest->rows.count; i++)
        g_string_append_printf(job, "\n%s", manifest->rows.items[i].name);
    static const cli_option options[] = {CLI_DIMENSION, CLI_AREA};
    for (size_t i = 0; i < G_N_ELEMENTS(options); i++)
        g_string_append_printf(job, "\n%s",
                               arguments->given[options[i]] ? arguments->given[options[i]] : "");
    const char *lists[] = {arguments->given[CLI_ALLOW], manifest->allow_path};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++) {
        g_autoptr(GString) text = lists[i] ? sc_read_text(lists[i], &(sc_error){0}) : NULL;
        g_string_append(job, text ? text->str : "");
    }
    return job;
}

sc_exit_code cli_run_suite(const cli_arguments *arguments, sc_check_options options,
                           sc_error *error) {
    g_autoptr(sc_manifest) manifest = cli_open_manifest(arguments, error);
    if (!manifest ||
        !sc_manifest_select(manifest, (sc_texts){arguments->tags.items, arguments->tags.count},
                            (sc_texts){arguments->rows.items, arguments->rows.count}, error))
        return SC_EXIT_BAD_INPUT;
    g_autoptr(GString) job = describe_job(arguments, manifest);
    size_t job_rows = manifest->rows.count;
    if (!sc_keep_shard_of_rows(manifest, arguments->shard, error))
        return SC_EXIT_BAD_INPUT;
    if (arguments->given[CLI_LIST] && arguments->format > CLI_JSON)
        sc_fail(error, "--list writes pretty or json");
    else if (arguments->given[CLI_LIST])
        list_rows(manifest, arguments->format);
    if (arguments->given[CLI_LIST])
        return SC_EXIT_OK;
    options.packs = choose_packs(arguments, manifest);
    g_autoptr(sc_output_rules) rules = cli_output_rules(arguments);
    if (arguments->given[CLI_KEEP])
        sc_manifest_add_inputs(manifest, rules);
    suite self = {arguments, manifest,
                  .options = {options, arguments->given[CLI_KEEP], rules, cli_is_in_ci()},
                  .job = job, .job_rows = job_rows};
    // A bad pack or allow-list is told once, and before any work is done.
    bool is_built_in;
    g_autoptr(sc_packs) packs = sc_open_packs(options.packs, &is_built_in, error);
    if (packs && arguments->shard.count)
        cli_describe_packs(job, packs);
    return packs && allow(&self, &self.report, error) ? run_rows(&self, error) : SC_EXIT_BAD_INPUT;
}
