// The search works in a scratch clone. It first checks that the good commit is good and the bad one
// bad, and then has `git bisect run` call `simctl bisect --step` for the commits in between. Last,
// it builds the culprit once more, to compare it closely with the good commit.
#include "goldens/bisect/commits.h"

#include "goldens/bisect/pinpoint.h"
#include "goldens/process/git.h"

enum { SHORT_HASH = 10 };

G_GNUC_PRINTF(2, 3)
static sc_step_result step_result(sc_step_code code, const char *format, ...) {
    sc_step_result result = {.code = code};
    va_list arguments;
    va_start(arguments, format);
    g_vsnprintf(result.reason, sizeof result.reason, format, arguments);
    va_end(arguments);
    return result;
}

static const char *program_in(const sc_commit_test *test, const char *tree, sc_scratch *scratch) {
    g_autofree char *folder = sc_absolute_path(tree);
    g_autofree char *path = g_path_is_absolute(test->program)
                                ? g_strdup(test->program)
                                : g_build_filename(folder, test->program, NULL);
    return sc_arena_text(&scratch->arena, path);
}

// The result is good if the job left its output at `out`. If `out` is NULL, the tree is only built.
static sc_step_result build_and_run(const sc_commit_test *test, const char *tree, const char *out,
                                    sc_scratch *scratch, sc_error *error) {
    const char *log = sc_scratch_path(scratch, "build.log");
    sc_process_status status = sc_run_program((const char *[]){"sh", "-c", test->build, NULL},
                                              (sc_launch_options){tree, log, log, 0}, error);
    g_autofree char *how = sc_describe_process_status(status, log);
    if (!sc_exited_with(status, 0))
        return step_result(SC_STEP_SKIP, "does not build: the command %s", how);
    if (!out)
        return step_result(SC_STEP_GOOD, "builds");
    sc_side side = {.program = program_in(test, tree, scratch), .job = test->job};
    sc_side_result ran = sc_run_side(&side, NULL, out, scratch, error);
    if (ran.kind == SC_SIDE_RAN)
        return step_result(SC_STEP_GOOD, "runs");
    if (ran.kind == SC_SIDE_REFUSED)
        return step_result(SC_STEP_SKIP, "cannot run the job: %s %s", test->program, ran.how);
    sc_step_result result = step_result(test->skips_crashes ? SC_STEP_SKIP : SC_STEP_BAD,
                                        "crashes: %s %s", test->program, ran.how);
    result.has_crashed = true;
    return result;
}

static sc_step_result compare(const sc_commit_test *test, const char *out) {
    sc_report report = {0};
    sc_error unread = {0};
    const sc_case *worst = sc_diff(test->expected, out, &test->diff, &report, &unread)
                               ? sc_report_worst(&report, 0)
                               : NULL;
    sc_step_result result = step_result(SC_STEP_GOOD, "matches");
    if (!worst)
        result = step_result(SC_STEP_BAD, "leaves what cannot be read: %s", unread.message);
    else if (worst->verdict == SC_DIFFERS)
        result = step_result(SC_STEP_BAD, "differs");
    else if (worst->verdict != SC_MATCHES)
        result = step_result(SC_STEP_SKIP, "cannot be compared: %s", worst->reason);
    sc_report_clear(&report);
    return result;
}

sc_step_result sc_test_work_tree(const sc_commit_test *test, const char *tree) {
    sc_error error = {0};
    // An unreadable reference must stop the search, or every commit would seem bad.
    g_autoptr(sc_source) reference = sc_source_open(test->expected, &error);
    g_autoptr(sc_scratch) scratch = reference ? sc_scratch_create(&error) : NULL;
    if (!scratch)
        return step_result(SC_STEP_ABORT, "cannot be judged: %s", error.message);
    const char *out = sc_scratch_path(scratch, "output");
    sc_step_result result = build_and_run(test, tree, out, scratch, &error);
    if (sc_failed(&error))
        return step_result(SC_STEP_ABORT, "was left: %s", error.message);
    return result.code == SC_STEP_GOOD ? compare(test, out) : result;
}

typedef struct {
    const sc_commit_search *search;
    sc_commit_test test; // the search's, with the reference filled in
    sc_scratch *scratch;
    const char *tree;       // the clone
    const char *good, *bad; // full hashes
    sc_side sides[2];       // the good commit and the culprit
    bool bad_end_crashes;
    sc_error *error;
} bisection;

// Takes over text, which may be NULL, and returns a copy that lasts as long as the scratch.
static const char *keep_text(bisection *self, char *text) {
    const char *copy = text ? sc_arena_text(&self->scratch->arena, text) : NULL;
    g_free(text);
    return copy;
}

static const char *resolve(bisection *self, const char *option, const char *reference) {
    sc_error unknown = {0};
    const char *commit =
        keep_text(self, sc_git_commit(self->search->repository, reference, &unknown));
    if (!commit)
        sc_fail(self->error, "%s: \"%s\" is neither a program nor a commit (%s)", option, reference,
                unknown.message);
    return commit;
}

// The clone borrows the repository's objects, so it is quick to make and nothing is written to the
// original.
static bool clone_repository(bisection *self) {
    const char *repository = self->search->repository;
    self->good = resolve(self, "--good", self->search->good);
    self->bad = resolve(self, "--bad", self->search->bad);
    if (sc_failed(self->error))
        return false;
    sc_error not_ancestor = {0};
    g_free(sc_git(repository, &not_ancestor, "merge-base", "--is-ancestor", self->good, self->bad,
                  NULL));
    if (sc_failed(&not_ancestor) || strcmp(self->good, self->bad) == 0)
        return sc_fail(self->error, "the good commit, %s, does not come before the bad one, %s",
                       self->search->good, self->search->bad);
    const char *git_folder =
        keep_text(self, sc_git(repository, self->error, "rev-parse", "--path-format=absolute",
                               "--git-common-dir", NULL));
    return keep_text(self, sc_git(repository, self->error, "clone", "--quiet", "--shared",
                                  "--no-checkout", git_folder, self->tree, NULL));
}

static bool check_out(bisection *self, const char *commit, const char *what) {
    self->search->on_progress(
        keep_text(self, g_strdup_printf("building %s, %.*s", what, SHORT_HASH, commit)));
    return keep_text(self, sc_git(self->tree, self->error, "checkout", "--quiet", "--force",
                                  "--detach", commit, NULL));
}

// Checks that the good commit matches the reference. If there is none, its own output becomes the
// reference, and it must give that twice.
static bool try_good_end(bisection *self) {
    const char *out = sc_scratch_path(self->scratch, "good-output");
    if (!check_out(self, self->good, "the good commit"))
        return false;
    sc_step_result result = build_and_run(&self->test, self->tree, out, self->scratch, self->error);
    if (result.code == SC_STEP_GOOD && !self->test.expected) {
        const char *again = sc_scratch_path(self->scratch, "good-again");
        sc_side side = {.program = program_in(&self->test, self->tree, self->scratch),
                        .job = self->test.job};
        self->test.expected = out;
        sc_run_side(&side, NULL, again, self->scratch, self->error);
        if (compare(&self->test, again).code != SC_STEP_GOOD)
            result = step_result(SC_STEP_BAD, "does not match itself when it is run again");
    } else if (result.code == SC_STEP_GOOD) {
        result = compare(&self->test, out);
    }
    if (result.code != SC_STEP_GOOD)
        return sc_fail(self->error, "the good commit, %s, %s", self->search->good, result.reason);
    self->sides[0] =
        (sc_side){keep_text(self, g_strndup(self->good, SHORT_HASH)), .job = self->test.job};
    if (self->test.job.kind == SC_JOB_OUTSIDE) {
        self->sides[0].stored = self->test.expected;
        return true;
    }
    // simctl is one file, so a copy of the good build can still be asked for traces later.
    self->sides[0].program = sc_scratch_path(self->scratch, "good-simctl");
    return sc_copy_tree(program_in(&self->test, self->tree, self->scratch), self->sides[0].program,
                        self->error);
}

// Checks that the bad commit is bad. If it matches, this adds a case that says so, and returns
// false with no error.
static bool try_bad_end(bisection *self, sc_report *report) {
    if (!check_out(self, self->bad, "the bad commit"))
        return false;
    sc_step_result result = sc_test_work_tree(&self->test, self->tree);
    self->bad_end_crashes = result.has_crashed;
    if (result.code == SC_STEP_GOOD) {
        sc_case *judged = sc_report_add(report, SC_BY_PREVIOUS_RUN, "%s against %s",
                                        self->search->bad, self->search->good);
        judged->verdict = SC_MATCHES;
        judged->reason = NULL;
        SC_PUSH(judged->notes, "the bad commit matches, so there is nothing to find");
    } else if (result.code != SC_STEP_BAD) {
        sc_fail(self->error, "the bad commit, %s, %s", self->search->bad, result.reason);
    }
    return result.code == SC_STEP_BAD;
}

// Leaves the log of the bisection in the bundle. The tree is reset after each step, since a build
// may change tracked files, which would stop the next checkout.
static bool run_git_bisect(bisection *self, const char *bundle) {
    g_free(sc_git(self->tree, self->error, "reset", "--quiet", "--hard", NULL));
    g_free(sc_git(self->tree, self->error, "bisect", "start", self->bad, self->good, "--", NULL));
    g_autofree char *expected = sc_absolute_path(self->test.expected);
    g_autoptr(GPtrArray) argv =
        sc_argv_create(SC_WITHOUT_GIT_VARIABLES, "git", "bisect", "run", "sh", "-c",
                       "\"$@\"; code=$?; git reset --quiet --hard; exit $code", "sh", NULL);
    sc_argv_add_all(argv, self->search->step_argv);
    sc_argv_add_all(argv, (const char *[]){"--expected", expected, "--", NULL});
    sc_argv_add_all(argv, self->test.job.argv);
    sc_process_status status =
        sc_run_program(sc_argv_items(argv), (sc_launch_options){.folder = self->tree}, self->error);
    const char *log = keep_text(self, sc_git(self->tree, self->error, "bisect", "log", NULL));
    if (!log)
        return false;
    g_autofree char *how = sc_describe_process_status(status, NULL);
    g_autofree char *path = g_build_filename(bundle, "bisect.log", NULL);
    g_autoptr(GString) text = g_string_append_c(g_string_new(log), '\n');
    // git also exits with a failure when only skipped commits are left, and that is a result. So
    // its
    // log is asked instead, where it records the first bad commit or the possible ones.
    if (!strstr(log, "\n# first ") && !strstr(log, "\n# possible first "))
        return sc_fail(self->error, "`git bisect run` %s", how);
    return sc_write_file_atomically(path, text, self->error);
}

// Reads the result from git's references, and builds the culprit as the second side. Any ancestor
// of it that is not known to be good was skipped, and is a suspect too.
static bool name_culprit(bisection *self, sc_culprit *culprit) {
    culprit->commit = sc_git_commit(self->tree, "refs/bisect/bad", self->error);
    culprit->subject = sc_git_subject(self->tree, "refs/bisect/bad", self->error);
    culprit->suspects = sc_git(self->tree, self->error, "rev-list", "refs/bisect/bad^@", "--not",
                               "--glob=refs/bisect/good-*", NULL);
    if (culprit->suspects && !*culprit->suspects)
        g_free(g_steal_pointer(&culprit->suspects));
    if (sc_failed(self->error) || !check_out(self, culprit->commit, "the first bad commit"))
        return false;
    sc_step_result built = build_and_run(&self->test, self->tree, NULL, self->scratch, self->error);
    self->sides[1] =
        (sc_side){keep_text(self, g_strndup(culprit->commit, SHORT_HASH)),
                  program_in(&self->test, self->tree, self->scratch), self->test.job, NULL};
    return built.code == SC_STEP_GOOD ||
           sc_fail(self->error, "the first bad commit, %s, now %s", culprit->commit, built.reason);
}

bool sc_bisect_commits(const sc_commit_search *search, const char *bundle, sc_culprit *culprit,
                       sc_report *report, sc_error *error) {
    // The reference is opened only to learn that it is unreadable before anything is built.
    g_autoptr(sc_source) G_GNUC_UNUSED reference =
        search->test.expected ? sc_source_open(search->test.expected, error) : NULL;
    g_autoptr(sc_scratch) scratch = sc_failed(error) ? NULL : sc_scratch_create(error);
    if (!scratch)
        return false;
    bisection self = {search, search->test, scratch, sc_scratch_path(scratch, "tree"),
                      .error = error};
    if (!clone_repository(&self) || !try_good_end(&self) || !try_bad_end(&self, report) ||
        !run_git_bisect(&self, bundle) || !name_culprit(&self, culprit) ||
        !sc_pinpoint(self.sides, &self.test.diff, bundle, report, error))
        return !sc_failed(error);
    sc_case *judged = report->items[0];
    if (judged->verdict != SC_DIFFERS)
        return sc_fail(error, "%s was found bad, but now matches: the build or the job is unsteady",
                       culprit->commit);
    // A case that differs has a reason only if the culprit crashed.
    if (judged->reason && !self.bad_end_crashes)
        SC_PUSH(judged->notes, "the bad end does not crash, so this may be another fault; "
                               "--skip-crashes passes over it");
    return true;
}
