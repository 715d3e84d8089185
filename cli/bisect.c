#include "cli/bisect_job.h"
#include "cli/outputs.h"
#include "cli/print.h"
#include "cli/report.h"
#include "goldens/bisect/commits.h"
#include "goldens/bisect/pinpoint.h"
#include "goldens/process/git.h"

#define USUAL_BUILD "cmake -S . -B build && cmake --build build --target simctl -j \"$(nproc)\""
#define USUAL_PROGRAM "build/simctl"
#define USUAL_BUNDLE "bisect-bundle"

#define COMPARING_OPTIONS                                                                          \
    (CLI_TAKES(CLI_DIMENSION) | CLI_TAKES(CLI_AREA) | CLI_TAKES(CLI_LAYERS) |                      \
     CLI_TAKES(CLI_COMMON) | CLI_TAKES(CLI_TIMEOUT))
#define BUILDING_OPTIONS                                                                           \
    (CLI_TAKES(CLI_BUILD) | CLI_TAKES(CLI_PROGRAM) | CLI_TAKES(CLI_SKIP_CRASHES))
#define COMMIT_OPTIONS (BUILDING_OPTIONS | CLI_TAKES(CLI_REPO) | CLI_TAKES(CLI_EXPECTED))
#define OWN_OPTIONS                                                                                \
    (COMPARING_OPTIONS | COMMIT_OPTIONS | CLI_TAKES(CLI_GOOD) | CLI_TAKES(CLI_BAD) |               \
     CLI_TAKES(CLI_STEP) | CLI_TAKES(CLI_BUNDLE) | CLI_TAKES(CLI_OVERWRITE))

typedef struct {
    const cli_arguments *arguments;
    sc_build_job job;
    sc_diff_options diff;
    const char *own_program, *bundle; // the bundle's folder until it is finished
    sc_output *output;                // of the bundle
    sc_culprit culprit;
    sc_report report;
    sc_error *error;
} bisector;

static const char *given_or(const bisector *self, cli_option option, const char *absent) {
    return self->arguments->given[option] ? self->arguments->given[option] : absent;
}

static void add_given(GPtrArray *words, const cli_arguments *arguments, cli_option_set options) {
    for (cli_option option = 0; option < CLI_OPTIONS; option++) {
        const char *value = arguments->given[option];
        if (value && (options & CLI_TAKES(option)))
            sc_words_add_all(
                words, (const char *[]){cli_option_name(option), *value ? value : NULL, NULL});
    }
}

static bool refuse(const bisector *self, cli_option_set options, const char *why) {
    const char *misplaced = cli_first_given(self->arguments, options);
    if (misplaced)
        sc_fail(self->error, "%s %s", misplaced, why);
    return !sc_failed(self->error);
}

// A corpus tells how to ask this build about it. For any other file, the job may.
static void between_files(bisector *self) {
    cli_bisect_job jobs[2] = {0};
    sc_side sides[2];
    for (int i = 0; i < 2; i++) {
        const char *path = self->arguments->operands.items[i];
        bool is_session;
        cli_read_job(&jobs[i], cli_job_behind(path, self->arguments->packs.items, &is_session),
                     self->error);
        sc_build_job job = jobs[i].job.kind ? jobs[i].job : self->job;
        job.timeout_seconds = self->job.timeout_seconds;
        sides[i] =
            (sc_side){path, job.kind ? self->own_program : NULL, job, is_session ? NULL : path};
    }
    if (self->job.kind == SC_JOB_OUTSIDE)
        sc_fail(self->error, "with two files, the job after -- is a replay or a gen");
    if (refuse(self, COMMIT_OPTIONS | CLI_TAKES(CLI_GOOD) | CLI_TAKES(CLI_BAD),
               "does not go with two files"))
        sc_pinpoint(sides, &self->diff, self->bundle, &self->report, self->error);
    cli_bisect_job_clear(&jobs[0]);
    cli_bisect_job_clear(&jobs[1]);
}

static void between_builds(bisector *self) {
    const char *good = given_or(self, CLI_GOOD, NULL), *bad = given_or(self, CLI_BAD, NULL);
    g_autofree char *good_path = sc_absolute_path(good);
    g_autofree char *bad_path = sc_absolute_path(bad ? bad : self->own_program);
    sc_side sides[2] = {{good, good_path, self->job, NULL},
                        {bad ? bad : "this build", bad_path, self->job, NULL}};
    if (self->job.kind == SC_JOB_OUTSIDE && !bad)
        sc_fail(self->error, "name your other program with --bad");
    if (refuse(self, COMMIT_OPTIONS, "is for commits, and --good names a program"))
        sc_pinpoint(sides, &self->diff, self->bundle, &self->report, self->error);
}

static sc_commit_test commit_test(const bisector *self) {
    return (sc_commit_test){given_or(self, CLI_BUILD, USUAL_BUILD),
                            given_or(self, CLI_PROGRAM, USUAL_PROGRAM),
                            self->job,
                            given_or(self, CLI_EXPECTED, NULL),
                            self->diff,
                            self->arguments->given[CLI_SKIP_CRASHES]};
}

static void tell(const char *progress) {
    cli_line(stderr, "simctl: %s", progress);
}

static void between_commits(bisector *self) {
    g_autofree char *here = g_get_current_dir();
    g_autoptr(GPtrArray) step = sc_words(self->own_program, "bisect", "--step", here, NULL);
    add_given(step, self->arguments, COMPARING_OPTIONS | BUILDING_OPTIONS);
    sc_commit_search search = {commit_test(self),
                               given_or(self, CLI_REPO, "."),
                               given_or(self, CLI_GOOD, NULL),
                               given_or(self, CLI_BAD, "HEAD"),
                               sc_words_of(step),
                               tell};
    sc_bisect_commits(&search, self->bundle, &self->culprit, &self->report, self->error);
}

static sc_step_code take_step(bisector *self) {
    sc_commit_test test = commit_test(self);
    if (!test.expected || !test.job.kind || self->arguments->operands_before_dashes)
        sc_fail(self->error, "--step needs --expected FILE, and a job after --");
    if (sc_failed(self->error)) {
        tell(self->error->message);
        *self->error = (sc_error){0};
        return SC_STEP_ABORT;
    }
    g_autofree char *commit = sc_git(".", &(sc_error){0}, "rev-parse", "--short=10", "HEAD", NULL);
    sc_step_result result = sc_test_work_tree(&test, ".");
    cli_line(stderr, "simctl: %s %s", commit ? commit : "this tree", result.reason);
    return result.code;
}

static char *command_line(const bisector *self) {
    const cli_arguments *arguments = self->arguments;
    g_autoptr(GPtrArray) words = sc_words("simctl", "bisect", "--overwrite", NULL);
    add_given(words, arguments, OWN_OPTIONS & ~CLI_TAKES(CLI_OVERWRITE));
    for (const char *const *pack = arguments->packs.items; *pack; pack++)
        sc_words_add_all(words, (const char *[]){"--pack", *pack, NULL});
    for (size_t i = 0; i < arguments->operands.count; i++) {
        if (i == arguments->operands_before_dashes)
            sc_words_add(words, "--");
        sc_words_add(words, "%s", arguments->operands.items[i]);
    }
    return sc_words_text(sc_words_of(words));
}

static cJSON *describe(const bisector *self, const char *bundle) {
    cJSON *more = cJSON_CreateObject(), *json = cJSON_AddObjectToObject(more, "bisect");
    if (self->culprit.commit) {
        cJSON_AddStringToObject(json, "commit", self->culprit.commit);
        cJSON_AddStringToObject(json, "subject", self->culprit.subject);
    }
    g_auto(GStrv) skipped =
        g_strsplit(self->culprit.suspects ? self->culprit.suspects : "", "\n", -1);
    if (skipped[0])
        cJSON_AddItemToObject(
            json, "or_skipped",
            cJSON_CreateStringArray((const char **)skipped, (int)g_strv_length(skipped)));
    if (bundle)
        cJSON_AddStringToObject(json, "bundle", bundle);
    return more;
}

static bool write_text(const bisector *self, const char *name, const char *text) {
    g_autofree char *path = g_build_filename(self->bundle, name, NULL);
    g_autoptr(GString) line = g_string_append_c(g_string_new(text), '\n');
    return sc_write_whole(path, line, self->error);
}

static bool finish_bundle(bisector *self, const cJSON *more) {
    sc_case *judged = self->report.items[0];
    g_autofree char *command = command_line(self);
    judged->reproduce = sc_case_text(judged, "%s", command);
    g_autoptr(cJSON) json = sc_report_json(&self->report, SC_EXIT_DIFFERS);
    cJSON_AddItemReferenceToObject(json, "bisect", more->child);
    g_autofree char *report = sc_json_print(json);
    return write_text(self, "command.txt", command) && write_text(self, "report.json", report) &&
           sc_output_commit(self->output, self->error);
}

static void print_pretty(const bisector *self, const char *bundle) {
    if (self->culprit.commit)
        cli_line(stdout, "first bad commit: %s %s", self->culprit.commit, self->culprit.subject);
    g_auto(GStrv) skipped =
        g_strsplit(self->culprit.suspects ? self->culprit.suspects : "", "\n", -1);
    for (char **commit = skipped; *commit; commit++)
        cli_line(stdout, "  or %s, which was skipped", *commit);
    cli_print_case(self->report.items[0]);
    if (bundle)
        cli_line(stdout, "wrote %s", bundle);
}

static sc_exit_code conclude(bisector *self, const char *path) {
    sc_exit_code code = sc_report_exit_code(&self->report, false);
    const char *bundle = code == SC_EXIT_DIFFERS ? path : NULL;
    g_autoptr(cJSON) more = describe(self, bundle);
    if (bundle && !finish_bundle(self, more))
        return SC_EXIT_BAD_INPUT;
    if (self->arguments->format == CLI_PRETTY)
        print_pretty(self, bundle);
    else
        cli_print_report(self->arguments, &self->report, more);
    return code;
}

// The words of a job may name files too, but its program may well be run on the current folder.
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
    const char *path = given_or(self, CLI_BUNDLE, USUAL_BUNDLE),
               *good = given_or(self, CLI_GOOD, NULL);
    size_t files = self->arguments->operands_before_dashes;
    if (files != 2 && (files || !good || !self->job.kind))
        sc_fail(self->error, "usage: simctl bisect EXPECTED ACTUAL, or simctl bisect --good X "
                             "[--bad X] -- replay SESSION|gen ...");
    g_autoptr(sc_output_rules) rules = output_rules(self, job);
    g_autoptr(sc_output) output = self->output =
        cli_claim(rules, path, &sc_bundle_kind, self->error);
    self->bundle = output ? sc_output_open_folder(output, self->error) : NULL;
    if (!self->bundle)
        return SC_EXIT_BAD_INPUT;
    if (files)
        between_files(self);
    else if (g_file_test(good, G_FILE_TEST_IS_REGULAR))
        between_builds(self);
    else
        between_commits(self);
    return sc_failed(self->error) ? SC_EXIT_BAD_INPUT : conclude(self, path);
}

static sc_exit_code run(const cli_arguments *arguments, sc_error *error) {
    g_auto(cli_bisect_job) job = {0};
    g_autofree char *own_program = sc_own_program();
    GPtrArray *words = sc_words(NULL, NULL);
    for (size_t i = arguments->operands_before_dashes; i < arguments->operands.count; i++)
        sc_words_add(words, "%s", arguments->operands.items[i]);
    const char *verb = sc_words_of(words)[0];
    bool takes_packs = g_strcmp0(verb, "gen") == 0 || g_strcmp0(verb, "replay") == 0;
    for (size_t i = 0; takes_packs && arguments->given[CLI_PACK] && arguments->packs.items[i]; i++)
        sc_words_add(words, "--pack=%s", arguments->packs.items[i]);
    cli_read_job(&job, words, error);
    job.job.folder = arguments->given[CLI_STEP];
    job.job.timeout_seconds =
        arguments->given[CLI_TIMEOUT] ? arguments->timeout_seconds : SC_USUAL_TIMEOUT_SECONDS;
    bisector self = {arguments,
                     job.job,
                     {arguments->layers, arguments->given[CLI_DIMENSION], arguments->area,
                      arguments->given[CLI_COMMON], arguments->threads},
                     own_program,
                     .error = error};
    sc_exit_code code =
        arguments->given[CLI_STEP] ? (sc_exit_code)take_step(&self) : bisect(&self, &job);
    g_free(self.culprit.commit);
    g_free(self.culprit.subject);
    g_free(self.culprit.suspects);
    sc_report_clear(&self.report);
    return code;
}

const cli_command cli_bisect = {
    .name = "bisect",
    .operands = "[A B] [-- JOB]",
    .summary = "Find where two runs, builds or commits part, and what wrote the block.",
    .examples = "bisect old.run door.run -- replay door.jsonl\n"
                "bisect --good v1.0 -- replay door.jsonl",
    .most_operands = SIZE_MAX,
    .options = OWN_OPTIONS | CLI_TAKES(CLI_PACK),
    .last_format = CLI_TAP,
    .run = run,
};
