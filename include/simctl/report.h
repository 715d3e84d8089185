// Judging: comparing two sources, and replaying a session against its expectations.
#pragma once

#include <simctl/source.h>

#ifdef __cplusplus
extern "C" {
#endif

// What came of a judgement: a list of cases, each with its verdict and its first differences.
typedef struct sc_report sc_report;

// The worst verdict of a report, as the exit code that the command line gives for it.
typedef enum {
    SC_EXIT_OK,           // everything that was asked for was measured, and matches
    SC_EXIT_DIFFERS,      // a difference, or an expectation that was not met
    SC_EXIT_BAD_INPUT,    // something could not be read
    SC_EXIT_NOT_MEASURED, // nothing differs, but something could not be measured
} sc_exit_code;

// What to compare. All zero is everything, on every core.
typedef struct {
    const char *const *layers; // names such as "blocks", ending with NULL; NULL for all
    const char *dimension;     // NULL for all
    const sc_area *area;       // NULL for all
    bool common_only;          // a chunk that only one side has is no difference
    int32_t threads;
} sc_compare_options;

// Compares two sources as `simctl diff` does. A difference is no failure: see sc_report_result.
// `options` may be NULL. NULL on failure.
SC_API sc_report *sc_compare_sources(const sc_source *expected, const sc_source *actual,
                                     const sc_compare_options *options, sc_error *error);

// How to replay a session. Start from sc_default_session_options.
typedef struct {
    const char *const *packs; // as in sc_generator_options
    int32_t until_tick;       // -1 for the session's own length
    int32_t threads;          // 0 for every core
    const char *run_path;     // where to write the run, or NULL
    const char *save_path;    // where to write the final world as a save, or NULL
    bool overwrite;           // as in sc_source_write
    const char *game;         // as in sc_simulation_options
} sc_session_options;

// The whole session with the built-in pack, and nothing written.
SC_API sc_session_options sc_default_session_options(void);

// Runs a session's file as `simctl replay` does, and judges its expectations. NULL on failure.
SC_API sc_report *sc_replay_session(const char *path, const sc_session_options *options,
                                    sc_error *error);

// SC_EXIT_OK only if everything was measured and matches.
SC_API sc_exit_code sc_report_result(const sc_report *report);

// The object that the same command prints with `--format json`, which docs/commands.md describes.
// Free it with sc_free.
SC_API char *sc_report_json_text(const sc_report *report);

// The cases as the command line prints them for people. Free it with sc_free.
SC_API char *sc_report_text(const sc_report *report);

// Frees a report that one of the functions above has returned. NULL is allowed.
SC_API void sc_report_free(sc_report *report);

#ifdef __cplusplus
}
#endif
