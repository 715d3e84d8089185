#include "goldens/shrink/failure.h"

#include "goldens/compare/diff.h"
#include "goldens/editable_session.h"
#include "goldens/process/program.h"
#include "replay/session/session.h"

#include <glib/gstdio.h>
#include <stdlib.h>

// One session that is being tried.
typedef struct {
    const sc_failure_test *test;
    const char *path;
    sc_launch_options launch;
    sc_error *error;
} attempt;

// Replays the session, with the JSON report going to the launch's output. It also writes the run to
// `run_path`, unless that is NULL.
static sc_process_status replay(const attempt *self, const char *program, const char *run_path) {
    g_autoptr(GPtrArray) argv =
        sc_argv_create(program, "replay", self->path, "--format=json", NULL);
    for (const char *const *pack = self->test->packs; *pack; pack++)
        sc_argv_add(argv, "--pack=%s", *pack);
    if (self->test->game)
        sc_argv_add(argv, "--game=%s", self->test->game);
    if (run_path) {
        (void)g_remove(run_path);
        sc_argv_add(argv, "--output=%s", run_path);
    }
    sc_process_status status = sc_run_program(sc_argv_items(argv), self->launch, self->error);
    if (status.kind == SC_NOT_STARTED)
        sc_fail(self->error, "%s: %s", program, g_strerror(status.number));
    return status;
}

// A replay has finished if it exited with one of simctl's own codes, and printed its report.
static bool has_finished(const attempt *self, sc_process_status status) {
    GStatBuf output;
    return status.kind == SC_EXITED && status.number <= SC_EXIT_NOT_MEASURED &&
           g_stat(self->launch.output_path, &output) == 0 && output.st_size > 0;
}

// Only a refusal quotes the log. The signature of a crash leaves it out, since it may vary from run
// to run.
static sc_failure failure_to_finish(const attempt *self, sc_process_status status) {
    bool is_refused =
        sc_exited_with(status, SC_EXIT_BAD_INPUT) || sc_exited_with(status, SC_EXIT_NOT_MEASURED);
    g_autofree char *how =
        sc_describe_process_status(status, is_refused ? self->launch.errors_path : NULL);
    return (sc_failure){g_strconcat("simctl ", how, NULL), .is_refused = is_refused};
}

// Adds an unmet expectation to the signature. The report gives its line only as part of its
// subject, in the form "KIND (line N)" that judge_run.c writes. The number is left out of the
// signature, since it changes as other lines are dropped.
static void append_unmet(GString *signature, const cJSON *difference, int *first_line) {
    const char *subject = sc_json_get_text(difference, "subject"),
               *line = subject ? strstr(subject, " (line ") : NULL;
    const cJSON *position = sc_json_get(difference, "position");
    if (!line)
        return;
    if (*first_line == 0)
        *first_line = (int)strtol(line + strlen(" (line "), NULL, 10);
    g_autofree char *at = position ? sc_json_print(position) : NULL;
    g_string_append_printf(signature, "%s%.*s%s%s: expected %s, actual %s",
                           signature->len ? "; " : "", (int)(line - subject), subject,
                           at ? " at " : "", at ? at : "", sc_json_get_text(difference, "expected"),
                           sc_json_get_text(difference, "actual"));
}

static sc_failure try_expectations(const attempt *self) {
    sc_process_status status = replay(self, self->test->program, NULL);
    if (!has_finished(self, status))
        return failure_to_finish(self, status);
    g_autoptr(GString) text = sc_read_text(self->launch.output_path, self->error);
    g_autoptr(cJSON) report =
        text ? sc_json_parse(text->str, text->len, self->test->program, 1, self->error) : NULL;
    const cJSON *differences =
                    sc_json_get(cJSON_GetArrayItem(sc_json_get(report, "cases"), 0), "differences"),
                *difference;
    g_autoptr(GString) signature = g_string_new("");
    sc_failure failure = {0};
    cJSON_ArrayForEach (difference, differences) {
        append_unmet(signature, difference, &failure.line);
    }
    failure.signature = signature->len ? g_strdup(signature->str) : NULL;
    return failure;
}

// The signature names only the layer in which the two runs first differ.
static sc_failure try_two_builds(const attempt *self, sc_scratch *scratch) {
    const char *good_run = sc_scratch_path(scratch, "good.run"),
               *bad_run = sc_scratch_path(scratch, "bad.run");
    sc_process_status status = replay(self, self->test->good, good_run);
    if (!has_finished(self, status)) {
        g_autofree char *how = sc_describe_process_status(status, self->launch.errors_path);
        return (sc_failure){g_strconcat("the good build ", how, NULL), .is_refused = true};
    }
    status = replay(self, self->test->program, bad_run);
    if (!has_finished(self, status))
        return failure_to_finish(self, status);
    sc_report report = {0};
    sc_failure failure = {0};
    if (sc_diff(good_run, bad_run, &(sc_diff_options){0}, &report, self->error) &&
        report.items[0]->differences.count)
        failure.signature = g_strconcat("the builds first differ in ",
                                        report.items[0]->differences.items[0].subject, NULL);
    sc_report_clear(&report);
    return failure;
}

static sc_failure try_command(const attempt *self) {
    sc_process_status status =
        sc_run_program((const char *[]){"sh", "-c", self->test->command, "sh", self->path, NULL},
                       self->launch, self->error);
    // The shell exits with 126 for a command that cannot be executed, and 127 for one that is not
    // found.
    bool cannot_run = sc_exited_with(status, 126) || sc_exited_with(status, 127);
    g_autofree char *how =
        sc_describe_process_status(status, cannot_run ? self->launch.errors_path : NULL);
    return (sc_failure){sc_exited_with(status, 0) ? NULL : g_strconcat("the test ", how, NULL),
                        .is_refused = cannot_run};
}

sc_failure sc_try_session(const sc_failure_test *test, const char *path, sc_scratch *scratch,
                          sc_error *error) {
    attempt self = {test,
                    path,
                    {NULL, sc_scratch_path(scratch, "output"), sc_scratch_path(scratch, "errors"),
                     test->timeout_seconds},
                    error};
    if (test->command)
        return try_command(&self);
    if (test->good)
        return try_two_builds(&self, scratch);
    return try_expectations(&self);
}
