#include "cli/suite_setup.h"

#include "goldens/suite/seed_rows.h"

// Where the built-in suite looks for its captures if neither an option nor the environment says.
#define DEFAULT_CAPTURES "../shared/vanilla"

static bool has_any_capture(const sc_manifest *manifest) {
    for (size_t i = 0; i < manifest->rows.count; i++)
        if (sc_row_has_captures(&manifest->rows.items[i]))
            return true;
    return false;
}

// Without its captures the built-in suite still runs, and reports rows as not measured. But a
// folder that the user named and that holds none of them is most likely a mistake, and so is an
// error.
static sc_manifest *open_built_in(const cli_arguments *arguments, sc_error *error) {
    const char *given = arguments->given[CLI_CAPTURES];
    const char *captures = given ? given : g_getenv("SIMCTL_CAPTURES");
    bool is_named = captures && *captures;
    g_autoptr(sc_manifest) built_in =
        sc_manifest_built_in(is_named ? captures : DEFAULT_CAPTURES, error);
    if (built_in && is_named && !has_any_capture(built_in))
        sc_fail(error, "%s %s: %s", given ? "--captures" : "SIMCTL_CAPTURES", captures,
                g_file_test(captures, G_FILE_TEST_IS_DIR) ? "it holds none of the suite's captures"
                                                          : "there is no such folder");
    return sc_failed(error) ? NULL : g_steal_pointer(&built_in);
}

static sc_manifest *find_manifest(const cli_arguments *arguments, sc_error *error) {
    const char *path = arguments->given[CLI_SUITE], *captures = arguments->given[CLI_CAPTURES];
    if (path && captures) {
        sc_fail(error, "--captures is for the built-in suite; a manifest names its own");
        return NULL;
    }
    if (path)
        return sc_manifest_read(path, error);
    if (!captures && g_file_test(SC_MANIFEST_NAME, G_FILE_TEST_EXISTS))
        return sc_manifest_read(SC_MANIFEST_NAME, error);
    return open_built_in(arguments, error);
}

sc_manifest *cli_open_manifest(const cli_arguments *arguments, sc_error *error) {
    g_autoptr(sc_manifest) manifest = find_manifest(arguments, error);
    if (!manifest || !sc_expand_seed_rows(manifest, &arguments->seeds, error))
        return NULL;
    return g_steal_pointer(&manifest);
}

bool cli_is_in_ci(void) {
    const char *ci = g_getenv("CI");
    return ci && *ci && strcmp(ci, "0") != 0 && g_ascii_strcasecmp(ci, "false") != 0;
}
