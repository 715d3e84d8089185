#include "goldens/shrink/failure.h"

#include "goldens/compare/diff.h"
#include "goldens/editable_session.h"
#include "goldens/process/program.h"
#include "replay/session/session.h"

#include <glib/gstdio.h>
#include <stdlib.h>

typedef struct {
    const sc_trial *trial;
    const char *path;
    sc_launch launch;
    sc_error *error;
} attempt;

// `run_path` may be NULL.
static sc_ending replay(const attempt *self, const char *program, const char *run_path) {
    g_autoptr(GPtrArray) words = sc_words(program, "replay", self->path, "--format=json", NULL);
    for (const char *const *pack = self->trial->packs; *pack; pack++)
        sc_words_add(words, "--pack=%s", *pack);
    if (run_path) {
        (void)g_remove(run_path);
        sc_words_add(words, "--output=%s", run_path);
    }
    sc_ending ending = sc_run_program(sc_words_of(words), self->launch, self->error);
    if (ending.kind == SC_NOT_STARTED)
        sc_fail(self->error, "%s: %s", program, g_strerror(ending.number));
    return ending;
}

static bool ran_to_its_end(const attempt *self, sc_ending ending) {
    GStatBuf output;
    return ending.kind == SC_EXITED && ending.number <= SC_EXIT_NOT_MEASURED &&
           g_stat(self->launch.output_path, &output) == 0 && output.st_size > 0;
}

static sc_failure broke_off(const attempt *self, sc_ending ending) {
    bool is_refused =
        sc_exited_with(ending, SC_EXIT_BAD_INPUT) || sc_exited_with(ending, SC_EXIT_NOT_MEASURED);
    g_autofree char *how = sc_describe_ending(ending, is_refused ? self->launch.errors_path : NULL);
    return (sc_failure){g_strconcat("simctl ", how, NULL), .is_refused = is_refused};
}

// An expectation's subject ends with its line, which moves as others go.
static void append_unmet(GString *words, const cJSON *difference, int *first_line) {
    const char *subject = sc_json_words(difference, "subject"),
               *line = subject ? strstr(subject, " (line ") : NULL;
    const cJSON *position = sc_json_get(difference, "position");
    if (!line)
        return;
    if (*first_line == 0)
        *first_line = (int)strtol(line + strlen(" (line "), NULL, 10);
    g_autofree char *at = position ? sc_json_print(position) : NULL;
    g_string_append_printf(words, "%s%.*s%s%s: expected %s, actual %s", words->len ? "; " : "",
                           (int)(line - subject), subject, at ? " at " : "", at ? at : "",
                           sc_json_words(difference, "expected"),
                           sc_json_words(difference, "actual"));
}

static sc_failure try_expectations(const attempt *self) {
    sc_ending ending = replay(self, self->trial->program, NULL);
    if (!ran_to_its_end(self, ending))
        return broke_off(self, ending);
    g_autoptr(GString) text = sc_read_text(self->launch.output_path, self->error);
    g_autoptr(cJSON) report =
        text ? sc_json_parse(text->str, text->len, self->trial->program, 1, self->error) : NULL;
    const cJSON *differences =
                    sc_json_get(cJSON_GetArrayItem(sc_json_get(report, "cases"), 0), "differences"),
                *difference;
    g_autoptr(GString) words = g_string_new("");
    sc_failure failure = {0};
    cJSON_ArrayForEach (difference, differences) {
        append_unmet(words, difference, &failure.line);
    }
    failure.words = words->len ? g_strdup(words->str) : NULL;
    return failure;
}

static sc_failure try_two_builds(const attempt *self, sc_scratch *scratch) {
    const char *good_run = sc_scratch_path(scratch, "good.run"),
               *bad_run = sc_scratch_path(scratch, "bad.run");
    sc_ending ending = replay(self, self->trial->good, good_run);
    if (!ran_to_its_end(self, ending)) {
        g_autofree char *how = sc_describe_ending(ending, self->launch.errors_path);
        return (sc_failure){g_strconcat("the good build ", how, NULL), .is_refused = true};
    }
    ending = replay(self, self->trial->program, bad_run);
    if (!ran_to_its_end(self, ending))
        return broke_off(self, ending);
    sc_report report = {0};
    sc_failure failure = {0};
    if (sc_diff(good_run, bad_run, &(sc_diff_options){0}, &report, self->error) &&
        report.items[0]->differences.count)
        failure.words = g_strconcat("the builds first differ in ",
                                    report.items[0]->differences.items[0].subject, NULL);
    sc_report_clear(&report);
    return failure;
}

static sc_failure try_command(const attempt *self) {
    sc_ending ending =
        sc_run_program((const char *[]){"sh", "-c", self->trial->test, "sh", self->path, NULL},
                       self->launch, self->error);
    bool cannot_run = sc_exited_with(ending, 126) || sc_exited_with(ending, 127);
    g_autofree char *how = sc_describe_ending(ending, cannot_run ? self->launch.errors_path : NULL);
    return (sc_failure){sc_exited_with(ending, 0) ? NULL : g_strconcat("the test ", how, NULL),
                        .is_refused = cannot_run};
}

sc_failure sc_try_session(const sc_trial *trial, const char *path, sc_scratch *scratch,
                          sc_error *error) {
    attempt self = {trial,
                    path,
                    {NULL, sc_scratch_path(scratch, "output"), sc_scratch_path(scratch, "errors"),
                     trial->timeout_seconds},
                    error};
    return trial->test   ? try_command(&self)
           : trial->good ? try_two_builds(&self, scratch)
                         : try_expectations(&self);
}
