#include "cli/progress.h"

#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>

// The width of the bar, and the most times that it is drawn in one job.
enum { BAR_CELLS = 40, REDRAWS = 200 };
static const char FULL_BAR[] = "########################################";

// A line that is wider than 80 columns may wrap, and then it cannot be drawn over.
enum { LONGEST_ACTIVITY = 50 };

void cli_progress_start(cli_progress *progress, int64_t total) {
    *progress = (cli_progress){.is_shown = isatty(STDERR_FILENO), .total = total};
}

void cli_progress_step(cli_progress *progress) {
    if (!progress->is_shown)
        return;
    int64_t done = ++progress->done, total = progress->total;
    if (done * REDRAWS / total == (done - 1) * REDRAWS / total)
        return;
    (void)fprintf(stderr, "\r[%-*.*s] %" PRId64 "/%" PRId64 " chunks", BAR_CELLS,
                  (int)(done * BAR_CELLS / total), FULL_BAR, done, total);
}

void cli_progress_show(const char *activity, double done) {
    if (!isatty(STDERR_FILENO))
        return;
    int cells = BAR_CELLS / 2;
    (void)fprintf(stderr, "\r[%-*.*s] %3d%% %.*s\033[K", cells, (int)(done * cells), FULL_BAR,
                  (int)(done * 100), LONGEST_ACTIVITY, activity);
}

void cli_progress_erase(void) {
    if (isatty(STDERR_FILENO))
        (void)fputs("\r\033[K", stderr); // go to the start of the line, and erase it
}
