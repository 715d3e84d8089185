#include "goldens/process/program.h"

#include "goldens/report.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

enum { GRACE_SECONDS = 3, LOG_TAIL_BYTES = 400 };

static void add_owned(GPtrArray *words, char *word) {
    words->pdata[words->len - 1] = word;
    g_ptr_array_add(words, NULL);
}

GPtrArray *sc_words(const char *first, ...) {
    GPtrArray *words = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(words, NULL);
    va_list more;
    va_start(more, first);
    for (const char *word = first; word; word = va_arg(more, const char *))
        add_owned(words, g_strdup(word));
    va_end(more);
    return words;
}

void sc_words_add(GPtrArray *words, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add_owned(words, g_strdup_vprintf(format, arguments));
    va_end(arguments);
}

void sc_words_add_all(GPtrArray *words, const char *const *more) {
    for (; *more; more++)
        add_owned(words, g_strdup(*more));
}

bool sc_words_fill(GPtrArray *words, const char *mark, const char *value) {
    guint count = 0;
    for (char **word = (char **)words->pdata; *word; word++) {
        GString *text = g_string_new(*word);
        count += g_string_replace(text, mark, value, 0);
        g_free(*word);
        *word = g_string_free(text, false);
    }
    return count > 0;
}

char *sc_words_text(const char *const *words) {
    GString *text = g_string_new("");
    for (; *words; words++)
        sc_append_argument(text, *words);
    return g_strchug(g_string_free(text, false));
}

static const int stop_signals[] = {SIGINT, SIGTERM, SIGHUP};

// One that is ignored, as under nohup, stays ignored.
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

bool sc_was_told_to_stop(void) {
    sigset_t pending;
    sigpending(&pending);
    for (size_t i = 0; i < G_N_ELEMENTS(stop_signals); i++)
        if (sigismember(&pending, stop_signals[i]))
            return true;
    return false;
}

void sc_stop_if_told(void) {
    sigset_t watched = watched_signals();
    pthread_sigmask(SIG_UNBLOCK, &watched, NULL);
}

// A group of its own, so that all it starts can be ended together.
static void prepare_child(void *unused) {
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    setsid();
}

// True once the child has ended. `told` gets the signal, if this process is told to stop first.
static bool wait_for(GPid child, int32_t seconds, int *status, int *told) {
    sigset_t watched = watched_signals();
    for (int32_t waited = 0; seconds == 0 || waited < seconds;) {
        if (waitpid(child, status, WNOHANG) != 0)
            return true;
        int heard = sigtimedwait(&watched, NULL, &(struct timespec){.tv_sec = 1});
        waited += heard < 0;
        if (heard > 0 && heard != SIGCHLD) {
            *told = heard;
            return false;
        }
    }
    return waitpid(child, status, WNOHANG) != 0;
}

// A second signal cuts the grace short, unless it comes at once, as when a group gets it too.
static void end_early(GPid child, int *told) {
    sigset_t stops = watched_signals();
    sigdelset(&stops, SIGCHLD);
    kill(-child, SIGTERM);
    for (int tenths = 0; tenths < GRACE_SECONDS * 10; tenths++) {
        if (waitpid(child, NULL, WNOHANG) != 0)
            return;
        g_usleep(G_USEC_PER_SEC / 10);
        int heard = sigtimedwait(&stops, NULL, &(struct timespec){0});
        *told = heard > 0 ? heard : *told;
        if (heard > 0 && tenths > 0)
            break;
    }
    kill(-child, SIGKILL);
    waitpid(child, NULL, 0);
}

// A signal to stop is left pending.
static sc_ending see_out(GPid child, int32_t seconds) {
    int status = 0, told = 0;
    bool has_ended = wait_for(child, seconds, &status, &told);
    if (!has_ended)
        end_early(child, &told);
    if (told)
        (void)raise(told);
    kill(-child, SIGKILL);
    return !has_ended            ? (sc_ending){SC_TIMED_OUT, seconds}
           : WIFSIGNALED(status) ? (sc_ending){SC_CRASHED, WTERMSIG(status)}
                                 : (sc_ending){SC_EXITED, WEXITSTATUS(status)};
}

static int open_log(const char *path, sc_error *error) {
    int file = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_APPEND | O_CLOEXEC, 0666);
    if (file < 0)
        sc_fail_errno(error, path);
    return file;
}

sc_ending sc_run_program(const char *const *words, sc_launch launch, sc_error *error) {
    sigset_t watched = watched_signals();
    pthread_sigmask(SIG_BLOCK, &watched, NULL);
    int output = open_log(launch.output_path ? launch.output_path : "/dev/null", error),
        errors = launch.errors_path ? open_log(launch.errors_path, error) : -1;
    g_autoptr(GError) cause = NULL;
    sc_ending ending = {SC_NOT_STARTED, EINTR};
    GPid child;
    if (!sc_failed(error) && !sc_was_told_to_stop() &&
        g_spawn_async_with_fds(launch.folder, (char **)words, NULL,
                               G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD, prepare_child, NULL,
                               &child, -1, output, errors, &cause))
        ending = see_out(child, launch.timeout_seconds);
    if (cause)
        ending.number = cause->code == G_SPAWN_ERROR_NOENT   ? ENOENT
                        : cause->code == G_SPAWN_ERROR_ACCES ? EACCES
                                                             : ENOEXEC;
    if (output >= 0)
        close(output);
    if (errors >= 0)
        close(errors);
    if (sc_was_told_to_stop())
        sc_fail(error, "interrupted");
    else
        sc_stop_if_told();
    return ending;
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

char *sc_describe_ending(sc_ending ending, const char *log_path) {
    GString *text = g_string_new("");
    switch (ending.kind) {
    case SC_EXITED: g_string_printf(text, "exited with %d", ending.number); break;
    case SC_CRASHED: g_string_printf(text, "crashed with signal %d", ending.number); break;
    case SC_TIMED_OUT: g_string_printf(text, "did not end within %d s", ending.number); break;
    default: g_string_printf(text, "could not be started (%s)", g_strerror(ending.number));
    }
    append_last_line(text, log_path);
    return g_string_free(text, false);
}

char *sc_own_program(void) {
    char *path = g_file_read_link("/proc/self/exe", NULL);
    return path ? path : g_strdup("simctl");
}
