#include "sim/base/workers.h"

#include <glib.h>
#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>

typedef struct {
    void (*work)(void *context, int32_t worker);
    void *context;
    int32_t index;
    pthread_t thread;
} worker;

static void *run(void *argument) {
    worker *self = argument;
    self->work(self->context, self->index);
    return NULL;
}

// Asks the system first, because an older GLib also counts cores that the process may not run on.
static int32_t usable_cores(void) {
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores)
                                                           : (int32_t)g_get_num_processors();
}

int32_t sc_thread_count(int32_t requested) {
    return MIN(requested > 0 ? requested : usable_cores(), SC_MAX_THREADS);
}

void sc_run_workers(int32_t count, void (*work)(void *context, int32_t worker), void *context) {
    g_autofree worker *workers = g_new(worker, count);
    // Workers share a queue, so if the system refuses a thread the others do its part.
    int32_t started = 1;
    for (; started < count; started++) {
        workers[started] = (worker){.work = work, .context = context, .index = started};
        if (pthread_create(&workers[started].thread, NULL, run, &workers[started]) != 0)
            break;
    }
    work(context, 0);
    for (int32_t i = 1; i < started; i++)
        pthread_join(workers[i].thread, NULL);
}

typedef struct {
    sc_task *task;
    void *context;
    atomic_size_t next, end; // a failure moves the end to its task
    GMutex lock;
    sc_error *error;
} task_queue;

// After a failure no higher task starts, but every lower one has already been taken and will
// finish. So the lowest task that can fail always does.
static void take_tasks(void *context, int32_t worker_index) {
    task_queue *queue = context;
    sc_error error = {0};
    size_t index;
    do {
        index = queue->next++;
        if (index >= queue->end)
            return;
    } while (queue->task(queue->context, index, worker_index, &error));
    g_mutex_lock(&queue->lock);
    if (index < queue->end) {
        queue->end = index;
        *queue->error = error;
    }
    g_mutex_unlock(&queue->lock);
}

bool sc_run_tasks(int32_t threads, size_t count, sc_task *task, void *context, sc_error *error) {
    task_queue queue = {.task = task, .context = context, .end = count, .error = error};
    g_mutex_init(&queue.lock);
    sc_run_workers((int32_t)CLAMP(count, 1, (size_t)threads), take_tasks, &queue);
    g_mutex_clear(&queue.lock);
    return queue.end == count;
}
