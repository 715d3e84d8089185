// No signal handler is installed. While a child runs, SIGCHLD and the signals that ask this process
// to stop are blocked, and are received with sigtimedwait. One loop can then wait for the child's
// end, the timeout and an interrupt alike.
#include "goldens/process/program.h"

#include "goldens/report.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

// A child has GRACE_SECONDS between SIGTERM and SIGKILL. The last line of a log is looked for in
// its last LOG_TAIL_BYTES.
enum { GRACE_SECONDS = 3, LOG_TAIL_BYTES = 400 };

// Takes over `argument`, and keeps the NULL at the end.
static void add_owned(GPtrArray *argv, char *argument) {
    argv->pdata[argv->len - 1] = argument;
    g_ptr_array_add(argv, NULL);
}

GPtrArray *sc_argv_create(const char *first, ...) {
    GPtrArray *argv = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(argv, NULL);
    va_list more;
    va_start(more, first);
    for (const char *argument = first; argument; argument = va_arg(more, const char *))
        add_owned(argv, g_strdup(argument));
    va_end(more);
    return argv;
}

void sc_argv_add(GPtrArray *argv, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add_owned(argv, g_strdup_vprintf(format, arguments));
    va_end(arguments);
}

void sc_argv_add_all(GPtrArray *argv, const char *const *more) {
    for (; *more; more++)
        add_owned(argv, g_strdup(*more));
}

bool sc_argv_substitute(GPtrArray *argv, const char *placeholder, const char *value) {
    guint count = 0;
    for (char **argument = (char **)argv->pdata; *argument; argument++) {
        GString *text = g_string_new(*argument);
        count += g_string_replace(text, placeholder, value, 0);
        g_free(*argument);
        *argument = g_string_free(text, false);
    }
    return count > 0;
}

char *sc_argv_shell_text(const char *const *argv) {
    GString *text = g_string_new("");
    for (; *argv; argv++)
        sc_append_argument(text, *argv);
    return g_strchug(g_string_free(text, false));
}

static const int stop_signals[] = {SIGINT, SIGTERM, SIGHUP};

// Returns SIGCHLD and the stop signals. One that is ignored, as under nohup, stays ignored.
static sigset_t watched_signals(void) {
    sigset_t set;
    sigemptyset(&set);
    sigaddset(&set, SIGCHLD);
    for (size_t i = 0; i < G_N_ELEMENTS(stop_signals); i++) {
        struct sigaction action;
        if (sigaction(stop_signals[i], NULL, &action) == 0 && action.sa_handler != SIG_IGN)
            sigaddset(&set, stop_signals[i]);
    }
    return set;
}

bool sc_stop_signal_is_pending(void) {
    sigset_t pending;
    sigpending(&pending);
    for (size_t i = 0; i < G_N_ELEMENTS(stop_signals); i++)
        if (sigismember(&pending, stop_signals[i]))
            return true;
    return false;
}

void sc_deliver_stop_signal(void) {
    sigset_t watched = watched_signals();
    pthread_sigmask(SIG_UNBLOCK, &watched, NULL);
}

// Runs in the child. It gets a process group of its own, so that all that it starts can be ended
// together, and must not inherit the blocked signals.
static void prepare_child(void *unused) {
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    setsid();
}

// Returns true once the child has ended. Returns false if the time runs out, or if a stop signal
// comes first, which is then put in `stop_signal`.
static bool wait_for(GPid child, int32_t seconds, int *wait_status, int *stop_signal) {
    sigset_t watched = watched_signals();
    for (int32_t waited = 0; seconds == 0 || waited < seconds;) {
        if (waitpid(child, wait_status, WNOHANG) != 0)
            return true;
        int received = sigtimedwait(&watched, NULL, &(struct timespec){.tv_sec = 1});
        if (received < 0)
            waited++;
        if (received > 0 && received != SIGCHLD) {
            *stop_signal = received;
            return false;
        }
    }
    return waitpid(child, wait_status, WNOHANG) != 0;
}

// Asks the child's group to end, and kills it after the grace period. A second stop signal cuts
// that short, unless it comes at once, as when the same signal is also sent to this process's whole
// group.
static void terminate(GPid child, int *stop_signal) {
    sigset_t stops = watched_signals();
    sigdelset(&stops, SIGCHLD);
    kill(-child, SIGTERM);
    for (int tenths = 0; tenths < GRACE_SECONDS * 10; tenths++) {
        if (waitpid(child, NULL, WNOHANG) != 0)
            return;
        g_usleep(G_USEC_PER_SEC / 10);
        int received = sigtimedwait(&stops, NULL, &(struct timespec){0});
        if (received > 0)
            *stop_signal = received;
        if (received > 0 && tenths > 0)
            break;
    }
    kill(-child, SIGKILL);
    waitpid(child, NULL, 0);
}

// Waits for the child, and then kills whatever is left of its group. A stop signal that was
// received is raised again, so that it stays pending.
static sc_process_status supervise(GPid child, int32_t seconds) {
    int wait_status = 0, stop_signal = 0;
    bool has_ended = wait_for(child, seconds, &wait_status, &stop_signal);
    if (!has_ended)
        terminate(child, &stop_signal);
    if (stop_signal)
        (void)raise(stop_signal);
    kill(-child, SIGKILL);
    if (!has_ended)
        return (sc_process_status){SC_TIMED_OUT, seconds};
    if (WIFSIGNALED(wait_status))
        return (sc_process_status){SC_CRASHED, WTERMSIG(wait_status)};
    return (sc_process_status){SC_EXITED, WEXITSTATUS(wait_status)};
}

// The file is opened for appending, so that standard output and standard error can share it.
static int open_log(const char *path, sc_error *error) {
    int file = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_APPEND | O_CLOEXEC, 0666);
    if (file < 0)
        sc_fail_errno(error, path);
    return file;
}

static int errno_of(const GError *spawn_error) {
    switch (spawn_error->code) {
    case G_SPAWN_ERROR_NOENT: return ENOENT;
    case G_SPAWN_ERROR_ACCES: return EACCES;
    default: return ENOEXEC;
    }
}

// `output` and `errors` are file descriptors, or -1 for this process's own.
static sc_process_status spawn_and_wait(const char *const *argv, sc_launch_options launch,
                                        int output, int errors) {
    // GLib asks for arguments that are not const.
    g_autoptr(GPtrArray) copy = sc_argv_create(NULL, NULL);
    sc_argv_add_all(copy, argv);
    g_autoptr(GError) cause = NULL;
    GPid child;
    if (!g_spawn_async_with_fds(launch.folder, (char **)copy->pdata, NULL,
                                G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD, prepare_child,
                                NULL, &child, -1, output, errors, &cause))
        return (sc_process_status){SC_NOT_STARTED, errno_of(cause)};
    return supervise(child, launch.timeout_seconds);
}

sc_process_status sc_run_program(const char *const *argv, sc_launch_options launch,
                                 sc_error *error) {
    sigset_t watched = watched_signals();
    pthread_sigmask(SIG_BLOCK, &watched, NULL);
    int output = open_log(launch.output_path ? launch.output_path : "/dev/null", error),
        errors = launch.errors_path ? open_log(launch.errors_path, error) : -1;
    sc_process_status status = {SC_NOT_STARTED, EINTR};
    if (!sc_failed(error) && !sc_stop_signal_is_pending())
        status = spawn_and_wait(argv, launch, output, errors);
    if (output >= 0)
        close(output);
    if (errors >= 0)
        close(errors);
    if (sc_stop_signal_is_pending())
        sc_fail(error, "interrupted");
    else
        sc_deliver_stop_signal();
    return status;
}

static void append_last_line(GString *text, const char *log_path) {
    g_autoptr(GMappedFile) log = log_path ? g_mapped_file_new(log_path, false, NULL) : NULL;
    size_t size = log ? g_mapped_file_get_length(log) : 0, kept = MIN(size, LOG_TAIL_BYTES);
    if (size == 0)
        return;
    g_autofree char *tail = g_strndup(g_mapped_file_get_contents(log) + size - kept, kept);
    const char *line = strrchr(g_strstrip(tail), '\n');
    if (*tail)
        g_string_append_printf(text, ": %s", line ? line + 1 : tail);
}

char *sc_describe_process_status(sc_process_status status, const char *log_path) {
    GString *text = g_string_new("");
    switch (status.kind) {
    case SC_EXITED: g_string_printf(text, "exited with %d", status.number); break;
    case SC_CRASHED: g_string_printf(text, "crashed with signal %d", status.number); break;
    case SC_TIMED_OUT: g_string_printf(text, "did not end within %d s", status.number); break;
    default: g_string_printf(text, "could not be started (%s)", g_strerror(status.number));
    }
    append_last_line(text, log_path);
    return g_string_free(text, false);
}

char *sc_own_program(void) {
    char *path = g_file_read_link("/proc/self/exe", NULL);
    return path ? path : g_strdup("simctl");
}
