#include "goldens/suite/row.h"

#include "corpus/files.h"
#include "goldens/process/program.h"
#include "goldens/process/scratch.h"
#include "goldens/suite/golden.h"
#include "goldens/suite/pinned.h"

// As in Automake's and Meson's test drivers.
enum { EXIT_TO_SKIP = 77 };

// A save's folders go this deep.
enum { MOST_EMPTY_DEPTH = 8 };

const char *const sc_row_verdict_names[SC_VERDICTS] = {"green", "red", "defects", "not measured",
                                                       "error"};

typedef struct {
    const sc_manifest *manifest;
    const sc_row *row;
    const sc_suite_options *options;
    sc_check_options check;
    sc_report *report;
    sc_scratch *scratch;
    sc_error error;
} running;

G_GNUC_PRINTF(3, 4)
static void conclude(running *self, sc_verdict verdict, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *reason = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    sc_case *judged = sc_report_add(self->report, self->row->evidence, "%s", self->row->name);
    judged->verdict = verdict;
    judged->reason = sc_case_text(judged, "%s", reason);
}

static bool is_there(running *self, const char *path) {
    if (g_file_test(path, G_FILE_TEST_EXISTS))
        return true;
    conclude(self, self->row->is_optional ? SC_NOT_MEASURED : SC_UNREADABLE, "%s is not there%s",
             path, self->manifest->path ? "" : "; name the captures' folder with --captures");
    return false;
}

// The command runs in the manifest's folder, so every path given to it is absolute.
static GPtrArray *words_for(running *self, sc_supplier supplier, const char *out) {
    g_autofree char *simctl = sc_own_program();
    GPtrArray *words = sc_words(supplier.is_simctl ? simctl : NULL, NULL);
    sc_words_add_all(words, supplier.words);
    bool has_own_pack = false;
    for (const char *const *word = supplier.words; *word; word++)
        has_own_pack |= g_str_has_prefix(*word, "--pack");
    for (const char *const *pack = self->check.packs; *pack; pack++) {
        g_autofree char *path = sc_absolute_path(*pack);
        if (supplier.is_simctl && !has_own_pack)
            sc_words_add(words, "--pack=%s", path);
        sc_words_fill(words, "{pack}", path);
    }
    if (sc_words_fill(words, "{pack}", ""))
        sc_fail_unsupported(&self->error, "its command needs {pack}: pass --pack");
    if (supplier.is_simctl && self->check.threads)
        sc_words_add(words, "--threads=%d", self->check.threads);
    sc_words_fill(words, "{simctl}", simctl);
    if (!sc_words_fill(words, "{out}", out))
        sc_words_add(words, "--output=%s", out);
    return words;
}

static sc_verdict verdict_of(const running *self, sc_supplier supplier, sc_ending ending) {
    if (ending.kind == SC_NOT_STARTED)
        return self->row->is_optional ? SC_NOT_MEASURED : SC_UNREADABLE;
    if (sc_exited_with(ending, supplier.is_simctl ? SC_EXIT_NOT_MEASURED : EXIT_TO_SKIP))
        return SC_NOT_MEASURED;
    if (supplier.is_simctl && sc_exited_with(ending, SC_EXIT_BAD_INPUT))
        return SC_UNREADABLE;
    return sc_exited_with(ending, 0) ? SC_MATCHES : SC_DIFFERS;
}

// Whether it is a folder with nothing in it but other such folders.
static bool holds_no_file(const char *path, int depth) {
    if (depth == 0 || !g_file_test(path, G_FILE_TEST_IS_DIR))
        return false;
    g_autoptr(GPtrArray) names = sc_list_folder(path);
    for (guint i = 0; i < names->len; i++) {
        g_autofree char *inner = g_build_filename(path, names->pdata[i], NULL);
        if (!holds_no_file(inner, depth - 1))
            return false;
    }
    return true;
}

// NULL if there is nothing to compare; a case or the error says why.
static const char *supply(running *self, sc_supplier supplier, const char *side) {
    if (supplier.path)
        return is_there(self, supplier.path) ? supplier.path : NULL;
    const char *out = sc_scratch_path(self->scratch, "%s", side),
               *log = sc_scratch_path(self->scratch, "%s.log", side);
    g_autoptr(GPtrArray) words = words_for(self, supplier, out);
    sc_ending ending = sc_run_program(
        sc_words_of(words),
        (sc_launch){self->manifest->folder, log, log, self->row->timeout_seconds}, &self->error);
    sc_verdict verdict = verdict_of(self, supplier, ending);
    bool has_output = g_file_test(out, G_FILE_TEST_EXISTS) && !holds_no_file(out, MOST_EMPTY_DEPTH);
    if (sc_failed(&self->error) || (verdict == SC_MATCHES && has_output))
        return sc_failed(&self->error) ? NULL : out;
    g_autofree char *how = sc_describe_ending(ending, log);
    g_autofree char *command = sc_words_text(supplier.words);
    bool is_failed_expectation = supplier.is_simctl && has_output && verdict == SC_DIFFERS;
    conclude(self, verdict == SC_MATCHES ? SC_DIFFERS : verdict, "`%s%s` %s",
             supplier.is_simctl ? "simctl " : "", command,
             verdict == SC_MATCHES   ? "left nothing at {out}"
             : is_failed_expectation ? "fails an expectation of its own"
                                     : how);
    return NULL;
}

sc_diff_options sc_row_diff_options(const sc_row *row, const sc_check_options *options) {
    return (sc_diff_options){.layers = row->layers,
                             .dimension = options->dimension ? options->dimension : row->dimension,
                             .area = options->area ? options->area : row->area,
                             .common_only = row->common_only,
                             .threads = options->threads};
}

static void rename_cases(running *self, const char *old, const char *new) {
    for (size_t i = 0; i < self->report->count; i++) {
        sc_case *judged = self->report->items[i];
        if (g_str_has_prefix(judged->name, old))
            judged->name = sc_case_text(judged, "%s%s", new, judged->name + strlen(old));
    }
}

static void compare(running *self, const char *expected, const char *actual) {
    sc_diff_options options = sc_row_diff_options(self->row, &self->check);
    g_autofree char *name = g_strdup_printf("%s against %s", actual, expected);
    if (!sc_diff(expected, actual, &options, self->report, &self->error))
        sc_report_clear(self->report);
    rename_cases(self, name, self->row->name);
    // An empty save, or one of somewhere else, must not pass as unmeasured.
    if (self->report->count && self->report->items[0]->verdict == SC_NOT_MEASURED &&
        self->report->items[0]->tallies.count == 0 && !self->options->check.area &&
        !self->options->check.dimension)
        self->report->items[0]->verdict = SC_DIFFERS;
}

static void hold_to_golden(running *self, const char *actual) {
    const char *golden = self->row->golden;
    g_autofree char *pending = sc_pending_path(golden);
    g_autoptr(sc_source) readable = sc_source_open(actual, &self->error);
    if (readable && g_file_test(golden, G_FILE_TEST_EXISTS))
        compare(self, golden, actual);
    else if (readable)
        conclude(self, SC_DIFFERS, "there is no golden yet at %s", golden);
    if (sc_failed(&self->error))
        return;
    sc_case *judged = self->report->items[0];
    sc_error refusal = {0};
    if (judged->verdict == SC_MATCHES && !self->options->is_read_only)
        sc_remove_pending(golden);
    if (judged->verdict != SC_DIFFERS)
        return;
    if (self->options->is_read_only)
        SC_PUSH(judged->notes, "no pending file is written in CI");
    else if (!sc_check_replaceable(self->manifest, golden, &refusal))
        SC_PUSH(judged->notes, sc_case_text(judged, "%s", refusal.message));
    else if (sc_leave_pending(golden, actual, &self->error))
        SC_PUSH(judged->notes,
                sc_case_text(judged, "wrote %s; `simctl accept` shows it and takes it", pending));
}

// NULL if nothing is to be kept, or on failure.
static sc_output *claim_kept_folder(running *self) {
    const sc_row *row = self->row;
    if (!self->options->keep_folder || (!row->actual.words && !row->expected.words))
        return NULL;
    g_autofree char *name = g_uri_escape_string(row->name, " ,+=()", true);
    g_autofree char *row_folder = g_strconcat(name[0] == '.' ? "_" : "", name, NULL);
    return sc_output_claim_in(self->options->rules, self->options->keep_folder, row_folder,
                              &sc_kept_row_kind, &self->error);
}

static void keep_files(running *self, sc_output *output) {
    sc_error error = {0}; // what cannot be read is the most worth keeping
    const char *draft = sc_output_open_folder(output, &error);
    if (!draft || !sc_copy_tree(self->scratch->folder, draft, &error) ||
        !sc_output_commit(output, &error))
        sc_fail(&self->error, "%s", error.message);
}

// What the commands left is gone, so only the row itself reproduces a difference.
static void point_to_row(running *self) {
    g_autoptr(GString) command = g_string_new("simctl check --suite");
    sc_append_argument(command, self->manifest->path ? self->manifest->path : SC_MANIFEST_NAME);
    sc_append_argument(g_string_append(command, " --row"), self->row->name);
    if (self->row->seed)
        g_string_append_printf(command, " --seed-list %s", self->row->seed);
    for (const char *const *pack = self->check.packs; *pack; pack++)
        sc_append_argument(g_string_append(command, " --pack"), *pack);
    for (size_t i = 0; i < self->report->count; i++) {
        sc_case *judged = self->report->items[i];
        if (judged->reproduce || judged->verdict == SC_DIFFERS)
            judged->reproduce = sc_case_text(judged, "%s --keep kept --overwrite", command->str);
    }
}

// The scratch folder is gone by the time that anyone reads the complaint.
static void name_outputs(running *self) {
    g_autoptr(GString) message = g_string_new(self->error.message);
    g_string_replace(message, sc_scratch_path(self->scratch, "actual"), "{out}", 0);
    g_string_replace(message, sc_scratch_path(self->scratch, "expected"), "the expected {out}", 0);
    g_strlcpy(self->error.message, message->str, sizeof self->error.message);
}

static void run_commands(running *self) {
    const sc_row *row = self->row;
    g_autoptr(sc_output) kept = claim_kept_folder(self);
    g_autoptr(sc_scratch) scratch =
        sc_failed(&self->error) ? NULL : sc_scratch_create(&self->error);
    self->scratch = scratch;
    if (!scratch)
        return;
    bool has_expected = row->expected.path || row->expected.words;
    const char *expected = has_expected ? supply(self, row->expected, "expected") : NULL,
               *actual = expected || !has_expected ? supply(self, row->actual, "actual") : NULL;
    if (actual && expected) {
        compare(self, expected, actual);
    } else if (actual && row->golden) {
        hold_to_golden(self, actual);
    } else if (actual) {
        sc_check(actual, &self->check, self->report);
        rename_cases(self, actual, row->name);
    }
    if (kept)
        keep_files(self, kept);
    point_to_row(self);
    name_outputs(self);
}

static void check_captures(running *self) {
    for (const char *const *path = self->row->captures; *path; path++)
        if (is_there(self, *path))
            sc_check(*path, &self->check, self->report);
    const char *folder = self->manifest->folder;
    g_autofree char *start = g_strconcat(folder, g_str_has_suffix(folder, "/") ? "" : "/", NULL);
    rename_cases(self, start, "");
}

// Without this, a case that went missing or stopped being measured would pass in an optional row.
static void hold_to_count(running *self) {
    const sc_row *row = self->row;
    size_t measured = 0;
    for (size_t i = 0; i < self->report->count; i++)
        measured += sc_case_was_measured(self->report->items[i]);
    bool has_run = !row->skip && (measured > 0 || sc_row_has_captures(row));
    bool is_narrowed = self->options->check.area || self->options->check.dimension;
    if (!has_run || is_narrowed || measured >= (size_t)row->measures)
        return;
    sc_case *judged =
        sc_report_add(self->report, row->evidence, "%s: its count of cases", row->name);
    judged->reason = sc_case_text(judged, "it measured %zu cases, and the suite pins %d", measured,
                                  row->measures);
}

void sc_run_row(const sc_manifest *manifest, const sc_row *row, const sc_suite_options *options,
                sc_report *report) {
    running self = {manifest, row, options, options->check, .report = report};
    sc_diff_options narrowed = sc_row_diff_options(row, &options->check);
    self.check.dimension = narrowed.dimension;
    self.check.area = narrowed.area;
    if (row->skip)
        conclude(&self, SC_NOT_MEASURED, "%s", row->skip);
    else if (row->pinned)
        sc_check_pinned(row->pinned, &self.check, report);
    else if (row->captures)
        check_captures(&self);
    else
        run_commands(&self);
    if (sc_failed(&self.error))
        sc_case_fail(sc_report_add(report, row->evidence, "%s", row->name), &self.error);
    if (report->count == 0)
        conclude(&self, SC_NOT_MEASURED, "there was nothing to compare");
    for (size_t i = 0; i < report->count; i++)
        report->items[i]->is_declared =
            report->items[i]->verdict == SC_NOT_MEASURED && (row->skip || row->is_optional);
    hold_to_count(&self);
    for (size_t i = 0; i < report->count; i++) {
        sc_case *judged = report->items[i];
        judged->row = sc_case_text(judged, "%s", row->name);
        // A user knows where a capture came from. The built-in suite leaves that to its readers.
        if (row->has_evidence && manifest->path)
            judged->evidence = row->evidence;
    }
}

// What an unmeasured case compared says nothing either way, so it counts as masked.
static void add_tally(sc_row_summary *summary, sc_tally tally, sc_verdict verdict) {
    if (verdict == SC_NOT_MEASURED)
        tally = (sc_tally){tally.unit, .masked = tally.compared + tally.masked};
    size_t i = 0;
    while (i < summary->tallies.count && strcmp(summary->tallies.items[i].unit, tally.unit) != 0)
        i++;
    if (i == summary->tallies.count)
        SC_PUSH(summary->tallies, (sc_tally){.unit = tally.unit});
    summary->tallies.items[i].compared += tally.compared;
    summary->tallies.items[i].differ += tally.differ;
    summary->tallies.items[i].masked += tally.masked;
}

sc_row_summary sc_summarise_row(const sc_report *cases) {
    const sc_case *worst = sc_report_worst(cases, 0);
    sc_row_summary summary = {.verdict = worst->verdict, .reason = worst->reason};
    for (size_t i = 0; i < cases->count; i++) {
        const sc_case *judged = cases->items[i];
        summary.cases[judged->verdict]++;
        summary.evidence |= sc_case_was_measured(judged) ? 1U << judged->evidence : 0;
        for (size_t tally = 0; tally < judged->tallies.count; tally++)
            add_tally(&summary, judged->tallies.items[tally], judged->verdict);
    }
    return summary;
}
