// `simctl bisect`: finding where two results first differ, and what wrote the block.
//
// The two sides can be:
//
// - Two files, given as operands.
// - Two packs, such as the jars of two versions, if --good names one. This build runs the job that
// follows `--` with each.
// - Two builds of a program, if --good names another file. Each runs the job that follows `--`.
// - Two commits, if --good names anything else. `git bisect run` then finds the first bad commit,
//   by calling this same command with --step for each commit that it tries.
//
// The searches are in goldens/bisect. If they find a difference, they leave the evidence in a
// folder called the bundle, to which this file adds the report and the command that reproduces it.
#include "cli/bisect_job.h"
#include "cli/changes.h"
#include "cli/outputs.h"
#include "cli/print.h"
#include "cli/report.h"
#include "goldens/bisect/commits.h"
#include "goldens/bisect/pinpoint.h"
#include "goldens/process/git.h"

#define DEFAULT_BUILD "cmake -S . -B build && cmake --build build --target simctl -j \"$(nproc)\""
#define DEFAULT_PROGRAM "build/simctl"
#define DEFAULT_BUNDLE "bisect-bundle"

// The options that say how two results are made and compared.
#define COMPARING_OPTIONS                                                                          \
    (CLI_TAKES(CLI_DIMENSION) | CLI_TAKES(CLI_AREA) | CLI_TAKES(CLI_LAYERS) |                      \
     CLI_TAKES(CLI_COMMON) | CLI_TAKES(CLI_TIMEOUT))
// Those that say how a commit is built and judged.
#define BUILDING_OPTIONS                                                                           \
    (CLI_TAKES(CLI_BUILD) | CLI_TAKES(CLI_PROGRAM) | CLI_TAKES(CLI_SKIP_CRASHES))
// Those that make sense only when the sides are commits.
#define COMMIT_OPTIONS (BUILDING_OPTIONS | CLI_TAKES(CLI_REPO) | CLI_TAKES(CLI_EXPECTED))
// All of them but --pack, which may be repeated and so is passed on separately.
#define BISECT_OPTIONS                                                                             \
    (COMPARING_OPTIONS | COMMIT_OPTIONS | CLI_TAKES(CLI_GOOD) | CLI_TAKES(CLI_BAD) |               \
     CLI_TAKES(CLI_STEP) | CLI_TAKES(CLI_BUNDLE) | CLI_TAKES(CLI_OVERWRITE))

// The state of one bisection.
typedef struct {
    const cli_arguments *arguments;
    sc_build_job job; // from the arguments after `--`
    sc_diff_options diff;
    const char *own_program; // the path of the running simctl
    const char *bundle;      // the temporary folder in which the bundle is put together
    sc_output *output;       // moves that folder to its final path when it is committed
    sc_culprit culprit;      // set only if a search of commits found one
    sc_report report;
    sc_error *error;
} bisector;

static const char *given_or(const bisector *self, cli_option option, const char *absent) {
    return self->arguments->given[option] ? self->arguments->given[option] : absent;
}

// Appends those of the options that were given, with their values, to another command line.
static void forward_options(GPtrArray *argv, const cli_arguments *arguments,
                            cli_option_set options) {
    for (cli_option option = 0; option < CLI_OPTIONS; option++) {
        const char *value = arguments->given[option];
        if (!value || !(options & CLI_TAKES(option)))
            continue;
        sc_argv_add(argv, "%s", cli_option_name(option));
        if (*value)
            sc_argv_add(argv, "%s", value);
    }
}

// Fails if one of the options was given. It also returns false if there was an error already.
static bool refuse_options(const bisector *self, cli_option_set options, const char *why) {
    const char *misplaced = cli_first_given(self->arguments, options);
    if (misplaced)
        sc_fail(self->error, "%s %s", misplaced, why);
    return !sc_failed(self->error);
}

// Compares two sides that have a job each, unless there was an error already, and frees the jobs.
static void compare_jobs(bisector *self, const sc_side sides[2], cli_bisect_job jobs[2]) {
    if (!sc_failed(self->error) &&
        sc_pinpoint(sides, &self->diff, self->bundle, &self->report, self->error))
        cli_explain_changes(self->arguments, jobs, self->report.items[0], self->error);
    cli_bisect_job_clear(&jobs[0]);
    cli_bisect_job_clear(&jobs[1]);
}

// Compares two files. To explain a difference, this build runs the job that each file implies, or
// else the job after `--`. A session has no stored result, so its side is the replay of it.
static void bisect_files(bisector *self) {
    cli_bisect_job jobs[2] = {0};
    sc_side sides[2];
    for (int i = 0; i < 2; i++) {
        const char *path = self->arguments->operands.items[i];
        bool is_session;
        GPtrArray *argv = cli_infer_job(path, self->arguments->packs.items, &is_session);
        cli_read_job(&jobs[i], argv, self->error);
        sc_build_job job = jobs[i].job.kind ? jobs[i].job : self->job;
        job.timeout_seconds = self->job.timeout_seconds;
        sides[i] = (sc_side){.name = path,
                             .program = job.kind ? self->own_program : NULL,
                             .job = job,
                             .stored = is_session ? NULL : path};
    }
    if (self->job.kind == SC_JOB_OUTSIDE)
        sc_fail(self->error, "with two files, the job after -- is a replay or a gen");
    refuse_options(self, COMMIT_OPTIONS | CLI_TAKES(CLI_GOOD) | CLI_TAKES(CLI_BAD),
                   "does not go with two files");
    compare_jobs(self, sides, jobs);
}

// Returns whether the path is a jar, a zip or the folder of a pack.
static bool is_pack(const char *path) {
    g_autofree char *data = g_build_filename(path, "data", NULL);
    return sc_file_starts_like(path, "^PK") || g_file_test(data, G_FILE_TEST_IS_DIR);
}

// Each side's pack goes underneath those of the job, as a jar does under a world's data packs.
static void bisect_packs(bisector *self) {
    const char *packs[2] = {given_or(self, CLI_GOOD, NULL), given_or(self, CLI_BAD, NULL)};
    if (!packs[1])
        sc_fail(self->error, "name the other pack with --bad");
    if (!refuse_options(self, COMMIT_OPTIONS, "is for commits, and --good names a pack"))
        return;
    cli_bisect_job jobs[2] = {0};
    sc_side sides[2];
    for (int i = 0; i < 2; i++) {
        GPtrArray *argv = sc_argv_create(self->job.argv[0], "--pack", packs[i], NULL);
        sc_argv_add_all(argv, self->job.argv + 1);
        cli_read_job(&jobs[i], argv, self->error);
        jobs[i].job.timeout_seconds = self->job.timeout_seconds;
        sides[i] = (sc_side){.name = packs[i], .program = self->own_program, .job = jobs[i].job};
    }
    compare_jobs(self, sides, jobs);
}

static void bisect_builds(bisector *self) {
    const char *good = given_or(self, CLI_GOOD, NULL), *bad = given_or(self, CLI_BAD, NULL);
    g_autofree char *good_path = sc_absolute_path(good);
    g_autofree char *bad_path = sc_absolute_path(bad ? bad : self->own_program);
    sc_side sides[2] = {{.name = good, .program = good_path, .job = self->job},
                        {.name = bad ? bad : "this build", .program = bad_path, .job = self->job}};
    if (self->job.kind == SC_JOB_OUTSIDE && !bad)
        sc_fail(self->error, "name your other program with --bad");
    if (refuse_options(self, COMMIT_OPTIONS, "is for commits, and --good names a program"))
        sc_pinpoint(sides, &self->diff, self->bundle, &self->report, self->error);
}

static sc_commit_test commit_test(const bisector *self) {
    return (sc_commit_test){.build = given_or(self, CLI_BUILD, DEFAULT_BUILD),
                            .program = given_or(self, CLI_PROGRAM, DEFAULT_PROGRAM),
                            .job = self->job,
                            .expected = self->arguments->given[CLI_EXPECTED],
                            .diff = self->diff,
                            .skips_crashes = self->arguments->given[CLI_SKIP_CRASHES] != NULL};
}

static void print_progress(const char *progress) {
    cli_line(stderr, "simctl: %s", progress);
}

static void bisect_commits(bisector *self) {
    // git runs each step in its clone, so --step names the folder to which the job's paths are
    // relative.
    g_autofree char *here = g_get_current_dir();
    g_autoptr(GPtrArray) step = sc_argv_create(self->own_program, "bisect", "--step", here, NULL);
    forward_options(step, self->arguments, COMPARING_OPTIONS | BUILDING_OPTIONS);
    sc_commit_search search = {.test = commit_test(self),
                               .repository = given_or(self, CLI_REPO, "."),
                               .good = self->arguments->given[CLI_GOOD],
                               .bad = given_or(self, CLI_BAD, "HEAD"),
                               .step_argv = sc_argv_items(step),
                               .on_progress = print_progress};
    sc_bisect_commits(&search, self->bundle, &self->culprit, &self->report, self->error);
}

// Tests the work tree in the current folder, for --step. The result is an exit code of `git bisect
// run`, not one of simctl's. An error is printed and cleared here, because main would exit with 2
// or 3 for it, which git would take for a bad commit.
static sc_step_code run_step(bisector *self) {
    sc_commit_test test = commit_test(self);
    if (!test.expected || !test.job.kind || self->arguments->operands_before_dashes)
        sc_fail(self->error, "--step needs --expected FILE, and a job after --");
    if (sc_failed(self->error)) {
        print_progress(self->error->message);
        *self->error = (sc_error){0};
        return SC_STEP_ABORT;
    }
    g_autofree char *commit = sc_git(".", &(sc_error){0}, "rev-parse", "--short=10", "HEAD", NULL);
    sc_step_result result = sc_test_work_tree(&test, ".");
    cli_line(stderr, "simctl: %s %s", commit ? commit : "this tree", result.reason);
    return result.code;
}

// Returns the command that repeats this bisection. It has --overwrite, since the bundle then
// exists.
static char *command_line(const bisector *self) {
    const cli_arguments *arguments = self->arguments;
    g_autoptr(GPtrArray) argv = sc_argv_create("simctl", "bisect", "--overwrite", NULL);
    forward_options(argv, arguments, BISECT_OPTIONS & ~CLI_TAKES(CLI_OVERWRITE));
    for (const char *const *pack = arguments->packs.items; *pack; pack++)
        sc_argv_add_all(argv, (const char *[]){"--pack", *pack, NULL});
    for (size_t i = 0; i < arguments->operands.count; i++) {
        if (i == arguments->operands_before_dashes)
            sc_argv_add(argv, "--");
        sc_argv_add(argv, "%s", arguments->operands.items[i]);
    }
    return sc_argv_shell_text(sc_argv_items(argv));
}

// Returns the hashes of the skipped commits that may be to blame in place of the one that was
// found.
static GStrv skipped_commits(const bisector *self) {
    return g_strsplit(self->culprit.suspects ? self->culprit.suspects : "", "\n", -1);
}

// Returns an object with one field, "bisect", to be added to the report's JSON.
static cJSON *bisect_json(const bisector *self, const char *bundle) {
    cJSON *extra = cJSON_CreateObject(), *json = cJSON_AddObjectToObject(extra, "bisect");
    if (self->culprit.commit) {
        cJSON_AddStringToObject(json, "commit", self->culprit.commit);
        cJSON_AddStringToObject(json, "subject", self->culprit.subject);
    }
    g_auto(GStrv) skipped = skipped_commits(self);
    if (skipped[0]) {
        cJSON *commits = cJSON_AddArrayToObject(json, "or_skipped");
        for (char **commit = skipped; *commit; commit++)
            cJSON_AddItemToArray(commits, cJSON_CreateString(*commit));
    }
    if (bundle)
        cJSON_AddStringToObject(json, "bundle", bundle);
    return extra;
}

// Writes a text and a newline to a file in the bundle.
static bool write_text(const bisector *self, const char *name, const char *text) {
    g_autofree char *path = g_build_filename(self->bundle, name, NULL);
    g_autoptr(GString) line = g_string_append_c(g_string_new(text), '\n');
    return sc_write_file_atomically(path, line, self->error);
}

// Adds the command and the report to the bundle, and moves it to its final path.
static bool finish_bundle(bisector *self, const cJSON *extra) {
    sc_case *judged = self->report.items[0];
    g_autofree char *command = command_line(self);
    judged->reproduce = sc_case_text(judged, "%s", command);
    g_autoptr(cJSON) json = sc_report_json(&self->report, SC_EXIT_DIFFERS);
    cJSON_AddItemReferenceToObject(json, "bisect", extra->child);
    g_autofree char *report = sc_json_print(json);
    return write_text(self, "command.txt", command) && write_text(self, "report.json", report) &&
           sc_output_commit(self->output, self->error);
}

static void print_pretty(const bisector *self, const char *bundle) {
    if (self->culprit.commit)
        cli_line(stdout, "first bad commit: %s %s", self->culprit.commit, self->culprit.subject);
    g_auto(GStrv) skipped = skipped_commits(self);
    for (char **commit = skipped; *commit; commit++)
        cli_line(stdout, "  or %s, which was skipped", *commit);
    cli_print_case(self->report.items[0]);
    if (bundle)
        cli_line(stdout, "wrote %s", bundle);
}

// Prints the result. The bundle is kept, at `path`, only if there was a difference.
static sc_exit_code finish(bisector *self, const char *path) {
    sc_exit_code code = sc_report_exit_code(&self->report, false);
    const char *bundle = code == SC_EXIT_DIFFERS ? path : NULL;
    g_autoptr(cJSON) extra = bisect_json(self, bundle);
    if (bundle && !finish_bundle(self, extra))
        return SC_EXIT_BAD_INPUT;
    if (self->arguments->format == CLI_PRETTY)
        print_pretty(self, bundle);
    else
        cli_print_report(self->arguments, &self->report, extra);
    return code;
}

// Returns the rules that keep the bundle from replacing anything that the bisection reads. The
// job's arguments, the builds and the repository are only protected, and are not declared as
// inputs: one of them may well be the current folder, and the bundle must be allowed inside that.
static sc_output_rules *output_rules(const bisector *self, const cli_bisect_job *job) {
    const cli_arguments *arguments = self->arguments;
    sc_output_rules *rules = cli_output_rules(arguments);
    cli_add_inputs(rules, &job->parsed);
    if (self->job.session)
        cli_add_session_inputs(rules, self->job.session);
    for (size_t i = 0; i < arguments->operands.count; i++) {
        if (i < arguments->operands_before_dashes)
            cli_add_session_inputs(rules, arguments->operands.items[i]);
        else
            sc_output_rules_protect(rules, arguments->operands.items[i]);
    }
    static const cli_option others[] = {CLI_GOOD, CLI_BAD, CLI_REPO};
    for (size_t i = 0; i < G_N_ELEMENTS(others); i++)
        sc_output_rules_protect(rules, arguments->given[others[i]]);
    return rules;
}

static sc_exit_code bisect(bisector *self, const cli_bisect_job *job) {
    const char *path = given_or(self, CLI_BUNDLE, DEFAULT_BUNDLE),
               *good = given_or(self, CLI_GOOD, NULL);
    size_t files = self->arguments->operands_before_dashes;
    bool compares_programs = files == 0 && good && self->job.kind != SC_JOB_NONE;
    if (files != 2 && !compares_programs)
        sc_fail(self->error, "usage: simctl bisect EXPECTED ACTUAL, or simctl bisect --good X "
                             "[--bad X] -- replay SESSION|gen ...");
    g_autoptr(sc_output_rules) rules = output_rules(self, job);
    g_autoptr(sc_output) output = cli_claim(rules, path, &sc_bundle_kind, self->error);
    self->output = output;
    self->bundle = output ? sc_output_open_folder(output, self->error) : NULL;
    if (!self->bundle)
        return SC_EXIT_BAD_INPUT;
    if (files)
        bisect_files(self);
    else if (self->job.kind != SC_JOB_OUTSIDE && is_pack(good))
        bisect_packs(self);
    else if (g_file_test(good, G_FILE_TEST_IS_REGULAR))
        bisect_builds(self);
    else
        bisect_commits(self);
    return sc_failed(self->error) ? SC_EXIT_BAD_INPUT : finish(self, path);
}

// Returns the arguments after `--`. If they are a command of simctl, bisect's own --pack is added.
static GPtrArray *job_arguments(const cli_arguments *arguments) {
    GPtrArray *argv = sc_argv_create(NULL, NULL);
    for (size_t i = arguments->operands_before_dashes; i < arguments->operands.count; i++)
        sc_argv_add(argv, "%s", arguments->operands.items[i]);
    const char *command = sc_argv_items(argv)[0];
    bool takes_packs = g_strcmp0(command, "gen") == 0 || g_strcmp0(command, "replay") == 0;
    if (takes_packs && arguments->given[CLI_PACK])
        cli_add_pack_arguments(argv, arguments->packs.items);
    return argv;
}

static sc_exit_code run(const cli_arguments *arguments, sc_error *error) {
    g_auto(cli_bisect_job) job = {0};
    g_autofree char *own_program = sc_own_program();
    cli_read_job(&job, job_arguments(arguments), error);
    job.job.folder = arguments->given[CLI_STEP];
    job.job.timeout_seconds =
        arguments->given[CLI_TIMEOUT] ? arguments->timeout_seconds : SC_USUAL_TIMEOUT_SECONDS;
    bisector self = {.arguments = arguments,
                     .job = job.job,
                     .diff = {.layers = arguments->layers,
                              .dimension = arguments->given[CLI_DIMENSION],
                              .area = arguments->area,
                              .common_only = arguments->given[CLI_COMMON] != NULL,
                              .threads = arguments->threads},
                     .own_program = own_program,
                     .error = error};
    sc_exit_code code =
        arguments->given[CLI_STEP] ? (sc_exit_code)run_step(&self) : bisect(&self, &job);
    g_free(self.culprit.commit);
    g_free(self.culprit.subject);
    g_free(self.culprit.suspects);
    sc_report_clear(&self.report);
    return code;
}

const cli_command cli_bisect = {
    .name = "bisect",
    .operands = "[A B] [-- JOB]",
    .summary = "Find where two runs, packs, builds or commits part, and what wrote the block.",
    .examples = "bisect old.run door.run -- replay door.jsonl\n"
                "bisect --good 26.2.jar --bad 26.3.jar --bundle changes -- gen --seed 42\n"
                "bisect --good v1.0 -- replay door.jsonl",
    .max_operands = SIZE_MAX,
    .options = BISECT_OPTIONS | CLI_TAKES(CLI_PACK),
    .last_format = CLI_TAP,
    .run = run,
};
