#include "cli/suite.h"

#include "cli/outputs.h"
#include "cli/parts.h"
#include "cli/print.h"
#include "cli/report.h"
#include "cli/suite_setup.h"
#include "goldens/allow_list.h"
#include "goldens/process/git.h"
#include "replay/session/session.h"
#include "worldgen/ladder/open_packs.h"

#include <simctl/version.h>

// The state of one run of a suite.
typedef struct {
    const cli_arguments *arguments;
    const sc_manifest *manifest;
    sc_suite_options options;
    sc_report report;               // the cases of all rows so far
    GString *job_identity;          // see cli_add_shard_json
    size_t job_rows;                // how many rows all the shards have together
    cJSON *rows;                    // the report's "rows" array
    size_t row_counts[SC_VERDICTS]; // how many rows have had each verdict
    bool has_stopped;               // a row has failed, and --fail-fast was given
} suite;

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
        cJSON *entry = describe_row(row);
        cJSON *evidence = cJSON_AddArrayToObject(entry, "evidence");
        bool has_evidence = row->has_evidence && !row->skip;
        if (has_evidence)
            cJSON_AddItemToArray(evidence, cJSON_CreateString(sc_evidence_names[row->evidence]));
        cJSON_AddItemToArray(rows, entry);
        if (format != CLI_PRETTY)
            continue;
        g_autoptr(GString) line = g_string_new("");
        g_string_printf(line, "%-12s %-36s %-20s", row->system, row->name,
                        has_evidence ? sc_evidence_names[row->evidence] : "");
        for (const char *const *tag = row->tags; *tag; tag++)
            g_string_append_printf(line, " %s", *tag);
        cli_line(stdout, "%s", g_strchomp(line->str));
    }
    if (format == CLI_JSON)
        cli_print_json(json);
}

// Returns the time since a reading of g_get_monotonic_time, rounded down to a millisecond.
static double seconds_since(int64_t start) {
    int64_t milliseconds = (g_get_monotonic_time() - start) / 1000;
    return (double)milliseconds / 1000;
}

static cJSON *row_json(const sc_row *row, const sc_row_summary *summary, double seconds) {
    cJSON *json = describe_row(row);
    cJSON *evidence = cJSON_AddArrayToObject(json, "evidence");
    cJSON *cases = cJSON_AddObjectToObject(json, "summary");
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

// Prints a row's line: its verdict, its name, its kinds of evidence, and how many cases have each
// verdict. A row that measured nothing gives its reason in place of the counts.
static void print_row(const sc_row *row, const sc_row_summary *summary) {
    g_autoptr(GString) line = g_string_new("");
    g_string_printf(line, "%-12s  %s: %s", sc_row_verdict_names[summary->verdict], row->system,
                    row->name);
    const char *separator = " [";
    SC_EACH_BIT (kind, summary->evidence) {
        g_string_append_printf(line, "%s%s", separator, sc_evidence_names[kind]);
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

// Prints in full the cases that fail, or all cases with --verbose. A known defect, or one that has
// been fixed, gets a single line.
static void print_cases(const suite *self, const sc_report *cases) {
    const char *const *given = self->arguments->given;
    for (size_t i = 0; i < cases->count; i++) {
        const sc_case *judged = cases->items[i];
        bool is_excused = judged->verdict == SC_DEFECT || judged->is_declared;
        bool fails = judged->verdict != SC_MATCHES && (given[CLI_STRICT] || !is_excused);
        if (given[CLI_VERBOSE] || fails)
            cli_print_case(judged);
        else if (judged->verdict == SC_DEFECT)
            cli_line(stdout, "defect: %s: %s", judged->name, judged->reason);
        else if (judged->is_fixed)
            cli_line(stdout, "fixed: %s is on the allow-list, yet it matches", judged->name);
    }
    (void)fflush(stdout);
}

// Applies the allow-list of --allow, and then the manifest's. The built-in allow-list is only for
// the built-in suite without --allow: it excuses cases by name, and would otherwise excuse a user's
// own files that happen to have the same names.
static bool apply_allow_lists(const suite *self, sc_report *cases, sc_error *error) {
    const char *given = self->arguments->given[CLI_ALLOW], *listed = self->manifest->allow_path;
    if (given && !sc_apply_allow_list(cases, given, error))
        return false;
    if (listed && !sc_apply_allow_list(cases, listed, error))
        return false;
    if (given || self->manifest->path)
        return true;
    return sc_apply_allow_list(cases, NULL, error);
}

// Runs a row and prints it at once, since a suite can take long. After --fail-fast has stopped the
// suite, the remaining rows are still reported, as skipped.
static void run_row(suite *self, const sc_row *row, sc_error *error) {
    const char *const *given = self->arguments->given;
    sc_row skipped = *row;
    skipped.skip = "an earlier row failed, and --fail-fast was given";
    int64_t start = g_get_monotonic_time();
    sc_report cases = {0};
    sc_run_row(self->manifest, self->has_stopped ? &skipped : row, &self->options, &cases);
    if (sc_stop_signal_is_pending())
        sc_fail(error, "interrupted");
    apply_allow_lists(self, &cases, error);
    sc_row_summary summary = sc_summarise_row(&cases);
    self->row_counts[summary.verdict]++;
    cJSON_AddItemToArray(self->rows, row_json(row, &summary, seconds_since(start)));
    if (self->arguments->format == CLI_PRETTY && !sc_failed(error)) {
        print_row(row, &summary);
        print_cases(self, &cases);
    }
    if (given[CLI_FAIL_FAST] && sc_report_failure_code(&cases, given[CLI_STRICT]) != SC_EXIT_OK)
        self->has_stopped = true;
    // The suite's report takes over the cases, so only the list that held them is freed.
    for (size_t i = 0; i < cases.count; i++)
        SC_PUSH(self->report, cases.items[i]);
    SC_LIST_FREE(cases);
    SC_LIST_FREE(summary.tallies);
}

// Adds the commit that the report is about, its subject, and whether tracked files have been
// changed since. Outside a git repository there is none, which is no error.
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

// Returns the report's "run" object, which says what was run and when. Only the JSON format shows
// it, so git is not run for the others.
static cJSON *describe_run(const suite *self) {
    cJSON *json = cJSON_CreateObject();
    g_autoptr(GDateTime) now = g_date_time_new_now_utc();
    g_autofree char *time = g_date_time_format(now, "%Y-%m-%dT%H:%M:%SZ");
    cJSON_AddStringToObject(json, "simctl", SC_VERSION);
    cJSON_AddStringToObject(json, "game", self->options.game_of_packs->name);
    cJSON_AddStringToObject(json, "suite",
                            self->manifest->path ? self->manifest->path : "built-in");
    cJSON_AddStringToObject(json, "time", time);
    if (self->arguments->format == CLI_JSON)
        add_commit(json, self);
    return json;
}

static void print_totals(const suite *self) {
    const size_t *rows = self->row_counts;
    printf("rows: %zu green, %zu red, %zu with defects, %zu not measured, %zu errors\n",
           rows[SC_MATCHES], rows[SC_DIFFERS], rows[SC_DEFECT], rows[SC_NOT_MEASURED],
           rows[SC_UNREADABLE]);
    cli_print_totals(&self->report);
    cli_print_errors(&self->report);
}

static sc_exit_code run_rows(suite *self, sc_error *error) {
    int64_t start = g_get_monotonic_time();
    g_autoptr(cJSON) extra = cJSON_CreateObject();
    cJSON *run = describe_run(self);
    cJSON_AddItemToObject(extra, "run", run);
    self->rows = cJSON_AddArrayToObject(extra, "rows");
    for (size_t i = 0; i < self->manifest->rows.count && !sc_failed(error); i++)
        run_row(self, &self->manifest->rows.items[i], error);
    cJSON_AddNumberToObject(run, "seconds", seconds_since(start));
    cli_add_shard_json(extra, self->arguments, self->job_identity, self->job_rows);
    sc_exit_code code = sc_report_exit_code(&self->report, self->arguments->given[CLI_STRICT]);
    if (!sc_failed(error)) {
        if (self->arguments->format == CLI_PRETTY)
            print_totals(self);
        else
            cli_print_report(self->arguments, &self->report, extra);
    }
    sc_report_clear(&self->report);
    return code;
}

// Returns the first of these that there is: the packs of --pack, those of a user's manifest, and
// that of $SIMCTL_PACK.
static const char *const *choose_packs(const cli_arguments *arguments,
                                       const sc_manifest *manifest) {
    bool takes_manifests = manifest->path && manifest->packs[0] && !arguments->given[CLI_PACK];
    return takes_manifests ? manifest->packs : arguments->packs.items;
}

// Returns the text that all shards of one suite must have in common: simctl's version, the
// manifest, the selected rows, the options that narrow them, and the allow-lists. The packs'
// digests are appended once the packs are open.
static GString *create_job_identity(const cli_arguments *arguments, const sc_manifest *manifest) {
    g_autofree char *written = sc_json_print(manifest->json);
    GString *job_identity = g_string_append(g_string_new(SC_VERSION), written);
    for (size_t i = 0; i < manifest->rows.count; i++)
        g_string_append_printf(job_identity, "\n%s", manifest->rows.items[i].name);
    static const cli_option options[] = {CLI_DIMENSION, CLI_AREA, CLI_GAME};
    for (size_t i = 0; i < G_N_ELEMENTS(options); i++)
        g_string_append_printf(job_identity, "\n%s",
                               arguments->given[options[i]] ? arguments->given[options[i]] : "");
    const char *lists[] = {arguments->given[CLI_ALLOW], manifest->allow_path};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++) {
        g_autoptr(GString) text = lists[i] ? sc_read_text(lists[i], &(sc_error){0}) : NULL;
        g_string_append(job_identity, text ? text->str : "");
    }
    return job_identity;
}

sc_exit_code cli_run_suite(const cli_arguments *arguments, sc_check_options options,
                           sc_error *error) {
    g_autoptr(sc_manifest) manifest = cli_open_manifest(arguments, error);
    if (!manifest ||
        !sc_manifest_select(manifest, (sc_texts){arguments->tags.items, arguments->tags.count},
                            (sc_texts){arguments->rows.items, arguments->rows.count}, error))
        return SC_EXIT_BAD_INPUT;
    g_autoptr(GString) job_identity = create_job_identity(arguments, manifest);
    size_t job_rows = manifest->rows.count;
    if (!sc_keep_shard_of_rows(manifest, arguments->shard, error))
        return SC_EXIT_BAD_INPUT;
    if (arguments->given[CLI_LIST]) {
        if (arguments->format > CLI_JSON)
            sc_fail(error, "--list writes pretty or json");
        else
            list_rows(manifest, arguments->format);
        return SC_EXIT_OK;
    }
    options.packs = choose_packs(arguments, manifest);
    g_autoptr(sc_output_rules) rules = cli_output_rules(arguments);
    if (arguments->given[CLI_KEEP])
        sc_manifest_add_inputs(manifest, rules);
    suite self = {.arguments = arguments,
                  .manifest = manifest,
                  .options = {.check = options,
                              .keep_folder = arguments->given[CLI_KEEP],
                              .rules = rules,
                              .is_read_only = cli_is_in_ci()},
                  .job_identity = job_identity,
                  .job_rows = job_rows};
    // Try the packs and the allow-list first, so that a bad one is reported once and before any
    // work is done, and not as a failure of every case.
    bool is_built_in;
    g_autoptr(sc_packs) packs = sc_open_packs(options.packs, arguments->game, &is_built_in, error);
    if (!packs)
        return SC_EXIT_BAD_INPUT;
    self.options.game_of_packs = sc_packs_game(packs);
    if (arguments->shard.count)
        cli_append_pack_digests(job_identity, packs);
    if (!apply_allow_lists(&self, &self.report, error))
        return SC_EXIT_BAD_INPUT;
    return run_rows(&self, error);
}
