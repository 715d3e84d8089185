// Collecting is a merge of the chunks' heaps, and the game uses two different orders in it. Within
// a chunk, ticks come by trigger time, then tick priority, then the order of scheduling. Between
// chunks, only the priority and the order of scheduling count. The two differ when some ticks are
// overdue, so one heap for the whole level would not give the game's order.
#include "sim/level/scheduled_ticks.h"

// An order for a heap: it returns whether `a` runs before `b`.
typedef bool precedes(const sc_tick *a, const sc_tick *b);

// Between chunks the game does not look at the trigger, so an overdue tick gets no head start.
static bool first_in_game_tick(const sc_tick *a, const sc_tick *b) {
    if (a->priority != b->priority)
        return a->priority < b->priority;
    if (a->order != b->order)
        return a->order < b->order;
    // Ticks that were loaded with different chunks can share an order.
    return sc_chunk_pos_compare(sc_chunk_of(a->pos), sc_chunk_of(b->pos)) < 0;
}

static bool first_in_chunk(const sc_tick *a, const sc_tick *b) {
    return a->trigger != b->trigger ? a->trigger < b->trigger : first_in_game_tick(a, b);
}

// Adds a tick to a binary heap. This and `pop` are inline so that `before` is not called through a
// pointer.
static inline void push(sc_ticks *heap, sc_tick tick, precedes *before) {
    size_t at = heap->count;
    SC_PUSH(*heap, tick);
    for (; at > 0 && before(&tick, &heap->items[(at - 1) / 2]); at = (at - 1) / 2)
        heap->items[at] = heap->items[(at - 1) / 2];
    heap->items[at] = tick;
}

// Removes the first tick of a heap that is not empty, and returns it.
static inline sc_tick pop(sc_ticks *heap, precedes *before) {
    sc_tick first = heap->items[0], last = heap->items[--heap->count];
    size_t at = 0;
    for (size_t child = 1; child < heap->count; at = child, child = 2 * at + 1) {
        if (child + 1 < heap->count && before(&heap->items[child + 1], &heap->items[child]))
            child++;
        if (!before(&heap->items[child], &last))
            break;
        heap->items[at] = heap->items[child];
    }
    heap->items[at] = last;
    return first;
}

// Asks the index, and searches the ticks from `from` on only if the index cannot tell.
static bool contains(const sc_pending_index *pending_index, const sc_ticks *ticks, size_t from,
                     sc_pos pos, uint16_t type) {
    sc_pending_answer presence = sc_pending_index_find(pending_index, pos, type);
    for (size_t i = from; presence == SC_PERHAPS && i < ticks->count; i++)
        if (ticks->items[i].type == type && sc_pos_equal(ticks->items[i].pos, pos))
            return true;
    return presence == SC_PRESENT;
}

bool sc_tick_queue_has(const sc_tick_queue *queue, sc_pos pos, uint16_t type) {
    return contains(&queue->waiting, &queue->heap, 0, pos, type);
}

bool sc_schedule_has_due(const sc_schedule *schedule, const sc_tick_queue *queue, sc_pos pos,
                         uint16_t type) {
    return contains(&queue->due, &schedule->due, schedule->due_done, pos, type);
}

bool sc_schedule_add(sc_schedule *schedule, sc_tick_queue *queue, sc_tick tick) {
    if (sc_tick_queue_has(queue, tick.pos, tick.type))
        return false;
    sc_pending_index_count(&queue->waiting, tick.pos, tick.type, 1);
    tick.queue = queue;
    push(&queue->heap, tick, first_in_chunk);
    if (!queue->is_listed)
        SC_PUSH(schedule->waiting, queue);
    queue->is_listed = true;
    return true;
}

// Enters a chunk's first tick into the merge, if that is due and the chunk is ticking.
static void offer_head(sc_schedule *schedule, const sc_tick_queue *queue, int64_t now) {
    if (queue->is_running && queue->heap.count > 0 && queue->heap.items[0].trigger <= now)
        push(&schedule->heads, queue->heap.items[0], first_in_game_tick);
}

const sc_tick *sc_schedule_next(sc_schedule *schedule) {
    if (schedule->due_done == schedule->due.count)
        return NULL;
    const sc_tick *tick = &schedule->due.items[schedule->due_done++];
    sc_pending_index_count(&tick->queue->due, tick->pos, tick->type, -1);
    return tick;
}

void sc_schedule_collect(sc_schedule *schedule, int64_t now,
                         void (*taken)(void *context, void *owner), void *context) {
    schedule->due.count = schedule->heads.count = schedule->due_done = 0;
    for (size_t i = 0; i < schedule->waiting.count; i++)
        offer_head(schedule, schedule->waiting.items[i], now);
    while (schedule->heads.count > 0 && schedule->due.count < SC_MAX_TICKS_PER_GAME_TICK) {
        sc_tick tick = pop(&schedule->heads, first_in_game_tick);
        pop(&tick.queue->heap, first_in_chunk);
        sc_pending_index_count(&tick.queue->waiting, tick.pos, tick.type, -1);
        sc_pending_index_count(&tick.queue->due, tick.pos, tick.type, 1);
        SC_PUSH(schedule->due, tick);
        taken(context, tick.queue->owner);
        offer_head(schedule, tick.queue, now);
    }
    // Stop looking at the queues that are now empty.
    size_t kept = 0;
    for (size_t i = 0; i < schedule->waiting.count; i++) {
        sc_tick_queue *queue = schedule->waiting.items[i];
        queue->is_listed = queue->heap.count > 0;
        if (queue->is_listed)
            schedule->waiting.items[kept++] = queue;
    }
    schedule->waiting.count = kept;
}

static int by_order(const void *a, const void *b, void *context) {
    return SC_COMPARE(((const sc_tick *)a)->order, ((const sc_tick *)b)->order);
}

sc_ticks sc_tick_queue_list(const sc_tick_queue *queue) {
    sc_ticks all = {g_memdup2(queue->heap.items, queue->heap.count * sizeof(sc_tick)),
                    queue->heap.count, queue->heap.count, NULL};
    SC_SORT(all, by_order);
    return all;
}

void sc_tick_queue_clear(sc_tick_queue *queue) {
    SC_LIST_FREE(queue->heap);
    sc_pending_index_clear(&queue->waiting);
    sc_pending_index_clear(&queue->due);
}

void sc_schedule_clear(sc_schedule *schedule) {
    SC_LIST_FREE(schedule->waiting);
    SC_LIST_FREE(schedule->due);
    SC_LIST_FREE(schedule->heads);
}
