// The threads that generation, digests and diffs run on.
#pragma once

#include <simctl/error.h>

#include <stddef.h>
#include <stdint.h>

enum { SC_MAX_THREADS = 1024 };

// Returns `requested`, or the number of usable cores if that is 0, but at most SC_MAX_THREADS.
int32_t sc_thread_count(int32_t requested);

// Calls `work` on `count` threads, the caller's among them, and waits for all.
void sc_run_workers(int32_t count, void (*work)(void *context, int32_t worker), void *context);

// One unit of work. `worker` is the index of the thread that runs it. It returns false if it
// failed.
typedef bool sc_task(void *context, size_t index, int32_t worker, sc_error *error);

// Runs tasks 0 to `count` - 1; each worker takes its tasks in rising order. If several fail, the
// error is that of the lowest, so it does not depend on how the threads ran.
bool sc_run_tasks(int32_t threads, size_t count, sc_task *task, void *context, sc_error *error);
