#include "goldens/bisect/side.h"

#include "corpus/files.h"
#include "goldens/report.h"

sc_side_result sc_run_side(const sc_side *side, const char *const *more, const char *out,
                           sc_scratch *scratch, sc_error *error) {
    const sc_build_job *job = &side->job;
    bool is_simctl = job->kind != SC_JOB_OUTSIDE;
    g_autoptr(GPtrArray) argv = sc_argv_create(side->program, NULL);
    sc_argv_add_all(argv, job->argv);
    if (more)
        sc_argv_add_all(argv, more);
    if (is_simctl)
        sc_argv_add(argv, "--output=%s", out);
    sc_argv_substitute(argv, "{out}", out);
    sc_remove_tree(out);
    const char *log = sc_scratch_path(scratch, "errors.log");
    sc_process_status status =
        sc_run_program(sc_argv_items(argv),
                       (sc_launch_options){job->folder, NULL, log, job->timeout_seconds}, error);
    // A failed expectation does not stop a replay from leaving its run.
    bool may_have_run =
        sc_exited_with(status, 0) || (is_simctl && (sc_exited_with(status, SC_EXIT_DIFFERS) ||
                                                    sc_exited_with(status, SC_EXIT_NOT_MEASURED)));
    if (may_have_run && g_file_test(out, G_FILE_TEST_EXISTS))
        return (sc_side_result){SC_SIDE_RAN, NULL};
    bool is_refused = status.kind == SC_NOT_STARTED ||
                      (is_simctl && (sc_exited_with(status, SC_EXIT_BAD_INPUT) ||
                                     sc_exited_with(status, SC_EXIT_NOT_MEASURED)));
    g_autofree char *how = sc_exited_with(status, 0) ? g_strdup("left no output")
                                                     : sc_describe_process_status(status, log);
    return (sc_side_result){is_refused ? SC_SIDE_REFUSED : SC_SIDE_CRASHED,
                            sc_arena_text(&scratch->arena, how)};
}
