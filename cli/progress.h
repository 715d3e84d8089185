// A progress bar on standard error, if that is a terminal.
#pragma once

#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

// How many chunks of a job are done.
typedef struct {
    bool is_shown; // standard error is a terminal
    int64_t total;
    _Atomic int64_t done;
} cli_progress;

// Starts counting towards `total` chunks. Nothing is drawn yet.
void cli_progress_start(cli_progress *progress, int64_t total);

// Counts one chunk as done, and redraws the bar when that is due. Any thread may call it.
void cli_progress_step(cli_progress *progress);

// Draws the bar of a job that is not counted in chunks. `done` is from 0 to 1.
void cli_progress_show(const char *activity, double done);

// Erases the bar, of either kind.
void cli_progress_erase(void);
