#include "cli/progress.h"

#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>

// The width of the bar, and the most times that it is drawn in one job.
enum { BAR_CELLS = 40, REDRAWS = 200 };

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
                  (int)(done * BAR_CELLS / total), "########################################", done,
                  total);
}

void cli_progress_end(const cli_progress *progress) {
    if (progress->is_shown)
        (void)fputs("\r\033[K", stderr); // go to the start of the line, and erase it
}
