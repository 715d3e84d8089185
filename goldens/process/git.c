#include "goldens/process/git.h"

#include "corpus/compression.h"
#include "corpus/files.h"
#include "goldens/process/scratch.h"

char *sc_git(const char *folder, sc_error *error, ...) {
    g_autoptr(sc_scratch) scratch = sc_failed(error) ? NULL : sc_scratch_create(error);
    if (!scratch)
        return NULL;
    g_autoptr(GPtrArray) argv = sc_argv_create(SC_WITHOUT_GIT_VARIABLES, "git", "-C", folder, NULL);
    va_list more;
    va_start(more, error);
    for (const char *argument = va_arg(more, const char *); argument;
         argument = va_arg(more, const char *))
        sc_argv_add(argv, "%s", argument);
    va_end(more);
    sc_launch_options launch = {.output_path = sc_scratch_path(scratch, "output"),
                                .errors_path = sc_scratch_path(scratch, "errors")};
    sc_process_status status = sc_run_program(sc_argv_items(argv), launch, error);
    g_autofree char *description = sc_describe_process_status(status, launch.errors_path);
    if (!sc_exited_with(status, 0))
        sc_fail(error, "git %s", description);
    GString *text =
        sc_failed(error) ? NULL : sc_read_file(launch.output_path, SC_MAX_TEXT_BYTES, error);
    return text ? g_strstrip(g_string_free(text, false)) : NULL;
}

char *sc_git_commit(const char *folder, const char *reference, sc_error *error) {
    g_autofree char *peeled = g_strconcat(reference, "^{commit}", NULL);
    return sc_git(folder, error, "rev-parse", "--verify", "--end-of-options", peeled, NULL);
}

char *sc_git_subject(const char *folder, const char *commit, sc_error *error) {
    return sc_git(folder, error, "log", "-1", "--no-show-signature", "--format=%s", commit, "--",
                  NULL);
}
