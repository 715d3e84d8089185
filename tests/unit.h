// What every CMocka test includes.
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <glib.h>

#define RUN_TESTS(...)                                                                             \
    int main(void) {                                                                               \
        const struct CMUnitTest tests[] = {__VA_ARGS__};                                           \
        return cmocka_run_group_tests(tests, NULL, NULL);                                          \
    }

// The path of a file among the vanilla captures. Without them, the test is skipped.
static inline char *capture_path(const char *name) {
    const char *folder =
        g_getenv("SIMCTL_CAPTURES") ? g_getenv("SIMCTL_CAPTURES") : "../shared/vanilla";
    if (!g_file_test(folder, G_FILE_TEST_IS_DIR)) {
        print_message("not measured: the vanilla captures are not in %s\n", folder);
        skip();
    }
    return g_build_filename(folder, name, NULL);
}

// The lines of such a file.
static inline GStrv capture_lines(const char *name) {
    g_autofree char *path = capture_path(name);
    g_autofree char *text = NULL;
    assert_true(g_file_get_contents(path, &text, NULL, NULL));
    return g_strsplit_set(g_strchomp(text), "\n", -1);
}
