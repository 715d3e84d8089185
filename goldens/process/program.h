// Running another program: a build command, another simctl, or someone's own implementation.
#pragma once

#include "sim/base/error.h"

// Makes an argument vector from the arguments up to NULL. The array owns copies of them, and its
// `pdata` always ends with NULL.
GPtrArray *sc_argv_create(const char *first, ...) G_GNUC_NULL_TERMINATED;

// Appends one formatted argument.
void sc_argv_add(GPtrArray *argv, const char *format, ...) G_GNUC_PRINTF(2, 3);

// Appends each argument of a list that ends with NULL.
void sc_argv_add_all(GPtrArray *argv, const char *const *more);

// Returns the arguments as a list that ends with NULL. It lasts until the vector next changes.
static inline const char *const *sc_argv_items(const GPtrArray *argv) {
    return (const char *const *)argv->pdata;
}

// Replaces each `placeholder`, such as {out}, with `value`. Returns false if there was none.
bool sc_argv_substitute(GPtrArray *argv, const char *placeholder, const char *value);

// Returns a command as it would be typed into a shell. Free it with g_free.
char *sc_argv_shell_text(const char *const *argv);

// How long a program may run if the user gives no --timeout.
enum { SC_USUAL_TIMEOUT_SECONDS = 3600 };

// Where a program runs, where its output goes, and how long it may take.
typedef struct {
    const char *folder;      // NULL for this process's own
    const char *output_path; // NULL to throw standard output away
    const char *errors_path; // may be the same file; NULL for this process's standard error
    int32_t timeout_seconds; // 0 for no limit
} sc_launch_options;

// How a program ended.
typedef struct {
    enum { SC_EXITED, SC_CRASHED, SC_TIMED_OUT, SC_NOT_STARTED } kind;
    int number; // for each kind in turn: the exit code, the signal, the seconds or errno
} sc_process_status;

// Runs a program with no shell, and waits for it. Any process that it leaves behind is killed.
//
// If this process gets SIGINT, SIGTERM or SIGHUP meanwhile, the program is ended and `error` says
// so. The signal is left blocked and pending, so that callers can clean up on their way out.
sc_process_status sc_run_program(const char *const *argv, sc_launch_options launch,
                                 sc_error *error);

// Tells whether such a signal is pending.
bool sc_stop_signal_is_pending(void);

// Unblocks those signals, so that a pending one ends this process. Call it after all cleaning up.
void sc_deliver_stop_signal(void);

// Tells whether a program exited by itself, with this code.
static inline bool sc_exited_with(sc_process_status status, int code) {
    return status.kind == SC_EXITED && status.number == code;
}

// Returns text such as "exited with 3", followed by the last line of the log unless `log_path` is
// NULL. Free it with g_free.
char *sc_describe_process_status(sc_process_status status, const char *log_path);

// Returns the path of the running simctl. Free it with g_free.
char *sc_own_program(void);
