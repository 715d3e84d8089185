// A row that compares two sides gets a scratch folder. Each side that is a command is run with
// {out} replaced by a path in that folder, the expected side first. The two results are then
// compared with sc_diff; or the actual one is compared with the row's golden, or checked as a
// capture. The scratch folder is gone by the time that anyone reads the report, so its paths are
// taken out of the names, the messages and the commands to reproduce a difference.
#include "goldens/suite/row.h"

#include "corpus/files.h"
#include "goldens/process/program.h"
#include "goldens/process/scratch.h"
#include "goldens/suite/golden.h"
#include "goldens/suite/pinned.h"

// The exit code with which a command says that it measured nothing, as in the test drivers of
// Automake and Meson.
enum { EXIT_TO_SKIP = 77 };

// How deep holds_no_file looks. The folders of a save go no deeper.
enum { MAX_EMPTY_DEPTH = 8 };

// One row while it runs.
typedef struct {
    const sc_manifest *manifest;
    const sc_row *row;
    const sc_suite_options *options;
    sc_check_options check; // The suite's options, with the row's dimension and area filled in.
    sc_report *report;
    sc_scratch *scratch;
    sc_error error; // A failure here becomes a case at the end.
} row_run;

// Adds a case for the row as a whole, with a verdict and a reason.
G_GNUC_PRINTF(3, 4)
static void add_row_case(row_run *self, sc_verdict verdict, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *reason = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    sc_case *judged = sc_report_add(self->report, self->row->evidence, "%s", self->row->name);
    judged->verdict = verdict;
    judged->reason = sc_case_text(judged, "%s", reason);
}

// Returns whether the path exists. If it does not, adds a case that says so.
static bool require_path(row_run *self, const char *path) {
    if (g_file_test(path, G_FILE_TEST_EXISTS))
        return true;
    add_row_case(self, self->row->is_optional ? SC_NOT_MEASURED : SC_UNREADABLE,
                 "%s is not there%s", path,
                 self->manifest->path ? "" : "; name the captures' folder with --captures");
    return false;
}

// Returns the words of a side's command with {pack}, {simctl} and {out} filled in; {pack} is the
// first pack. A simctl command also gets the suite's packs, game and threads, and an output if it
// names none. The command runs in the manifest's folder, so every path given to it is absolute.
static GPtrArray *build_command(row_run *self, sc_row_side side, const char *out) {
    g_autofree char *simctl = sc_own_program();
    GPtrArray *words = sc_argv_create(side.is_simctl ? simctl : NULL, NULL);
    sc_argv_add_all(words, side.words);
    bool has_own_pack = false, has_own_game = false;
    for (const char *const *word = side.words; *word; word++) {
        has_own_pack |= g_str_has_prefix(*word, "--pack");
        has_own_game |= g_str_has_prefix(*word, "--game");
    }
    if (side.is_simctl && self->check.game && !has_own_pack && !has_own_game)
        sc_argv_add(words, "--game=%s", self->check.game);
    for (const char *const *pack = self->check.packs; *pack; pack++) {
        g_autofree char *path = sc_absolute_path(*pack);
        if (side.is_simctl && !has_own_pack)
            sc_argv_add(words, "--pack=%s", path);
        sc_argv_substitute(words, "{pack}", path);
    }
    if (sc_argv_substitute(words, "{pack}", ""))
        sc_fail_unsupported(&self->error, "its command needs {pack}: pass --pack");
    if (side.is_simctl && self->check.threads)
        sc_argv_add(words, "--threads=%d", self->check.threads);
    sc_argv_substitute(words, "{simctl}", simctl);
    if (!sc_argv_substitute(words, "{out}", out))
        sc_argv_add(words, "--output=%s", out);
    return words;
}

// Judges how a command ended. SC_MATCHES only means that it succeeded.
static sc_verdict verdict_of(const row_run *self, sc_row_side side, sc_process_status ending) {
    if (ending.kind == SC_NOT_STARTED)
        return self->row->is_optional ? SC_NOT_MEASURED : SC_UNREADABLE;
    if (sc_exited_with(ending, side.is_simctl ? SC_EXIT_NOT_MEASURED : EXIT_TO_SKIP))
        return SC_NOT_MEASURED;
    if (side.is_simctl && sc_exited_with(ending, SC_EXIT_BAD_INPUT))
        return SC_UNREADABLE;
    return sc_exited_with(ending, 0) ? SC_MATCHES : SC_DIFFERS;
}

// Returns whether it is a folder with nothing in it but other such folders.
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

// Returns the path of one side's result, after running its command if it has one. Returns NULL if
// there is nothing to compare, and then a case or the error says why.
static const char *produce_side(row_run *self, sc_row_side side, const char *side_name) {
    if (side.path)
        return require_path(self, side.path) ? side.path : NULL;
    const char *out = sc_scratch_path(self->scratch, "%s", side_name),
               *log = sc_scratch_path(self->scratch, "%s.log", side_name);
    g_autoptr(GPtrArray) words = build_command(self, side, out);
    sc_process_status ending = sc_run_program(
        sc_argv_items(words),
        (sc_launch_options){self->manifest->folder, log, log, self->row->timeout_seconds},
        &self->error);
    sc_verdict verdict = verdict_of(self, side, ending);
    bool has_output = g_file_test(out, G_FILE_TEST_EXISTS) && !holds_no_file(out, MAX_EMPTY_DEPTH);
    if (sc_failed(&self->error))
        return NULL;
    if (verdict == SC_MATCHES && has_output)
        return out;
    g_autofree char *how_it_ended = sc_describe_process_status(ending, log);
    g_autofree char *command = sc_argv_shell_text(side.words);
    const char *what_happened = how_it_ended;
    if (verdict == SC_MATCHES) {
        verdict = SC_DIFFERS;
        what_happened = "left nothing at {out}";
    } else if (side.is_simctl && has_output && verdict == SC_DIFFERS) {
        what_happened = "fails an expectation of its own";
    }
    add_row_case(self, verdict, "`%s%s` %s", side.is_simctl ? "simctl " : "", command,
                 what_happened);
    return NULL;
}

sc_diff_options sc_row_diff_options(const sc_row *row, const sc_check_options *options) {
    return (sc_diff_options){.layers = row->layers,
                             .dimension = options->dimension ? options->dimension : row->dimension,
                             .area = options->area ? options->area : row->area,
                             .common_only = row->common_only,
                             .threads = options->threads};
}

// Replaces the prefix `old` with `new` in the name of each case that has it.
static void rename_cases(row_run *self, const char *old, const char *new) {
    for (size_t i = 0; i < self->report->count; i++) {
        sc_case *judged = self->report->items[i];
        if (g_str_has_prefix(judged->name, old))
            judged->name = sc_case_text(judged, "%s%s", new, judged->name + strlen(old));
    }
}

// Returns whether the user, as opposed to the row, asked for only one area or dimension.
static bool is_narrowed(const row_run *self) {
    return self->options->check.area || self->options->check.dimension;
}

static void compare(row_run *self, const char *expected, const char *actual) {
    sc_diff_options options = sc_row_diff_options(self->row, &self->check);
    g_autofree char *name = g_strdup_printf("%s against %s", actual, expected);
    if (!sc_diff(expected, actual, &options, self->report, &self->error))
        sc_report_clear(self->report);
    rename_cases(self, name, self->row->name);
    // A result that shares no chunk with its reference, such as an empty save, is a failure and
    // must not pass as merely unmeasured. That does not hold if the user narrowed the check.
    sc_case *main_case = self->report->count ? self->report->items[0] : NULL;
    if (main_case && main_case->verdict == SC_NOT_MEASURED && main_case->tallies.count == 0 &&
        !is_narrowed(self))
        main_case->verdict = SC_DIFFERS;
}

// Compares the result with the row's golden. If they differ, or there is no golden yet, the result
// becomes the pending file. If they match, an old pending file is removed.
static void compare_with_golden(row_run *self, const char *actual) {
    const char *golden = self->row->golden;
    g_autofree char *pending = sc_pending_path(golden);
    g_autoptr(sc_source) readable = sc_source_open(actual, &self->error);
    if (readable && g_file_test(golden, G_FILE_TEST_EXISTS))
        compare(self, golden, actual);
    else if (readable)
        add_row_case(self, SC_DIFFERS, "there is no golden yet at %s", golden);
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
    else if (sc_write_pending(golden, actual, &self->error))
        SC_PUSH(judged->notes,
                sc_case_text(judged, "wrote %s; `simctl accept` shows it and takes it", pending));
}

// Claims the row's folder under --keep. Its name is the row's, escaped so that it is one file name
// and is not hidden. Returns NULL if nothing is to be kept, or on failure.
static sc_output *claim_kept_folder(row_run *self) {
    const sc_row *row = self->row;
    if (!self->options->keep_folder || (!row->actual.words && !row->expected.words))
        return NULL;
    g_autofree char *name = g_uri_escape_string(row->name, " ,+=()", true);
    g_autofree char *row_folder = g_strconcat(name[0] == '.' ? "_" : "", name, NULL);
    return sc_output_claim_in(self->options->rules, self->options->keep_folder, row_folder,
                              &sc_kept_row_kind, &self->error);
}

static void keep_files(row_run *self, sc_output *output) {
    // This has an error of its own so that it works after the row has failed, which is when the
    // files are most worth keeping.
    sc_error error = {0};
    const char *folder = sc_output_open_folder(output, &error);
    if (!folder || !sc_copy_tree(self->scratch->folder, folder, &error) ||
        !sc_output_commit(output, &error))
        sc_fail(&self->error, "%s", error.message);
}

// The files that were compared are gone with the scratch folder, so the command that reproduces a
// difference has to run the row again.
static void set_reproduction(row_run *self) {
    g_autoptr(GString) command = g_string_new("simctl check --suite");
    sc_append_argument(command, self->manifest->path ? self->manifest->path : SC_MANIFEST_NAME);
    sc_append_argument(g_string_append(command, " --row"), self->row->name);
    if (self->row->seed)
        g_string_append_printf(command, " --seed-list %s", self->row->seed);
    for (const char *const *pack = self->check.packs; *pack; pack++)
        sc_append_argument(g_string_append(command, " --pack"), *pack);
    if (self->options->check.game)
        g_string_append_printf(command, " --game %s", self->options->check.game);
    for (size_t i = 0; i < self->report->count; i++) {
        sc_case *judged = self->report->items[i];
        if (judged->reproduce || judged->verdict == SC_DIFFERS)
            judged->reproduce = sc_case_text(judged, "%s --keep kept --overwrite", command->str);
    }
}

// Puts {out} for the scratch paths in the error's message, since they mean nothing to its reader.
static void hide_scratch_paths(row_run *self) {
    g_autoptr(GString) message = g_string_new(self->error.message);
    g_string_replace(message, sc_scratch_path(self->scratch, "actual"), "{out}", 0);
    g_string_replace(message, sc_scratch_path(self->scratch, "expected"), "the expected {out}", 0);
    g_strlcpy(self->error.message, message->str, sizeof self->error.message);
}

static void run_commands(row_run *self) {
    const sc_row *row = self->row;
    g_autoptr(sc_output) kept = claim_kept_folder(self);
    g_autoptr(sc_scratch) scratch =
        sc_failed(&self->error) ? NULL : sc_scratch_create(&self->error);
    self->scratch = scratch;
    if (!scratch)
        return;
    bool has_expected = row->expected.path || row->expected.words;
    const char *expected = NULL, *actual = NULL;
    if (has_expected)
        expected = produce_side(self, row->expected, "expected");
    if (expected || !has_expected)
        actual = produce_side(self, row->actual, "actual");
    if (actual && expected) {
        compare(self, expected, actual);
    } else if (actual && row->golden) {
        compare_with_golden(self, actual);
    } else if (actual) {
        sc_check(actual, &self->check, self->report);
        rename_cases(self, actual, row->name);
    }
    if (kept)
        keep_files(self, kept);
    set_reproduction(self);
    hide_scratch_paths(self);
}

// Checks each of the row's captures, and names the cases relative to the manifest's folder.
static void check_captures(row_run *self) {
    for (const char *const *path = self->row->captures; *path; path++)
        if (require_path(self, *path))
            sc_check(*path, &self->check, self->report);
    const char *folder = self->manifest->folder;
    g_autofree char *start = g_strconcat(folder, g_str_has_suffix(folder, "/") ? "" : "/", NULL);
    rename_cases(self, start, "");
}

// Adds an unmeasured case if the row measured fewer cases than its "measures". Without this, a case
// that went missing or stopped being measured would pass unnoticed in an optional row. It must run
// after the other cases are marked as declared, so that this one is not.
static void check_case_count(row_run *self) {
    const sc_row *row = self->row;
    size_t measured = 0;
    for (size_t i = 0; i < self->report->count; i++)
        if (sc_case_was_measured(self->report->items[i]))
            measured++;
    bool has_run = !row->skip && (measured > 0 || sc_row_has_captures(row));
    if (!has_run || is_narrowed(self) || measured >= (size_t)row->measures)
        return;
    sc_case *judged =
        sc_report_add(self->report, row->evidence, "%s: its count of cases", row->name);
    judged->reason = sc_case_text(judged, "it measured %zu cases, and the suite pins %d", measured,
                                  row->measures);
}

// The built-in suite has rows for several versions. The user's packs serve those of their own
// version, and any other row takes the pack that lies with the captures, if there is one.
static void choose_packs(row_run *self) {
    static const char *const none[] = {NULL};
    const sc_row *row = self->row;
    const sc_game *game = row->game;
    if (!self->manifest->path) {
        game = game ? game : sc_default_game();
        const char *const *own = row->packs[0] ? row->packs : self->manifest->packs;
        if (!self->check.packs[0] || game != self->options->game_of_packs)
            self->check.packs = g_file_test(own[0], G_FILE_TEST_EXISTS) ? own : none;
    } else if (row->packs[0]) {
        self->check.packs = row->packs;
    }
    if (game)
        self->check.game = game->name;
}

void sc_run_row(const sc_manifest *manifest, const sc_row *row, const sc_suite_options *options,
                sc_report *report) {
    row_run self = {manifest, row, options, options->check, .report = report};
    sc_diff_options narrowed = sc_row_diff_options(row, &options->check);
    self.check.dimension = narrowed.dimension;
    self.check.area = narrowed.area;
    choose_packs(&self);
    if (row->skip)
        add_row_case(&self, SC_NOT_MEASURED, "%s", row->skip);
    else if (row->pinned)
        sc_check_pinned(row->pinned, &self.check, report);
    else if (row->captures)
        check_captures(&self);
    else
        run_commands(&self);
    if (sc_failed(&self.error))
        sc_case_fail(sc_report_add(report, row->evidence, "%s", row->name), &self.error);
    if (report->count == 0)
        add_row_case(&self, SC_NOT_MEASURED, "there was nothing to compare");
    for (size_t i = 0; i < report->count; i++)
        report->items[i]->is_declared =
            report->items[i]->verdict == SC_NOT_MEASURED && (row->skip || row->is_optional);
    check_case_count(&self);
    for (size_t i = 0; i < report->count; i++) {
        sc_case *judged = report->items[i];
        judged->row = sc_case_text(judged, "%s", row->name);
        // A user knows where their capture came from, so their manifest's word counts. In the
        // built-in suite, each capture's reader says what its evidence is.
        if (row->has_evidence && manifest->path)
            judged->evidence = row->evidence;
    }
}
