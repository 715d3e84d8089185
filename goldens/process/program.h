// Running another program: a build, another simctl, or someone's own implementation.
#pragma once

#include "sim/base/error.h"

// A command's words, which it owns. `pdata` always ends with NULL.
GPtrArray *sc_words(const char *first, ...) G_GNUC_NULL_TERMINATED;
void sc_words_add(GPtrArray *words, const char *format, ...) G_GNUC_PRINTF(2, 3);
void sc_words_add_all(GPtrArray *words, const char *const *more);

static inline const char *const *sc_words_of(const GPtrArray *words) {
    return (const char *const *)words->pdata;
}

// Puts `value` for each `mark`, such as {out}. False if there was none.
bool sc_words_fill(GPtrArray *words, const char *mark, const char *value);

// As a shell would need it typed.
char *sc_words_text(const char *const *words);

enum { SC_USUAL_TIMEOUT_SECONDS = 3600 };

typedef struct {
    const char *folder;      // NULL for this process's own
    const char *output_path; // NULL to throw standard output away
    const char *errors_path; // may be the same; NULL for this process's standard error
    int32_t timeout_seconds; // 0 for none
} sc_launch;

typedef struct {
    enum { SC_EXITED, SC_CRASHED, SC_TIMED_OUT, SC_NOT_STARTED } kind;
    int number; // the exit code, the signal, the seconds or errno
} sc_ending;

// With no shell. Whatever it started is ended with it. If this process is told to stop meanwhile,
// the program is ended and `error` says so, so that callers clean up on their way out.
sc_ending sc_run_program(const char *const *words, sc_launch launch, sc_error *error);
bool sc_was_told_to_stop(void);

// Call last of all: the signal that was put off now ends this process.
void sc_stop_if_told(void);

static inline bool sc_exited_with(sc_ending ending, int code) {
    return ending.kind == SC_EXITED && ending.number == code;
}

// Such as "exited with 3: " and the last line of the log, which may be NULL.
char *sc_describe_ending(sc_ending ending, const char *log_path);

// The running simctl.
char *sc_own_program(void);
