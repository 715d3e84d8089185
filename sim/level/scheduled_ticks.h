// Scheduled ticks. Each chunk keeps its own, and those that are due are merged for each game tick.
#pragma once

#include "sim/level/pending_index.h"
#include "sim/world/view.h"

enum { SC_MAX_TICKS_PER_GAME_TICK = 65536 };

typedef struct {
    int64_t trigger; // a game time
    int64_t order;   // of scheduling
    sc_pos pos;
    int32_t priority; // the lowest runs first
    uint16_t type;
    struct sc_tick_queue *queue;
} sc_tick;

typedef SC_LIST(sc_tick) sc_ticks;

// One chunk's ticks of one kind. Start from {0}.
typedef struct sc_tick_queue {
    sc_ticks heap;
    sc_pending_index waiting, due;
    bool is_running; // its chunk is near enough to a ticket
    bool is_listed;
    void *owner;
} sc_tick_queue;

// All of a level's ticks of one kind. Start from {0}.
typedef struct {
    SC_LIST(sc_tick_queue *) waiting; // only those with ticks, so that quiet chunks cost nothing
    sc_ticks due, heads;
    size_t due_done;
} sc_schedule;

// False if that position and type are already waiting.
bool sc_schedule_add(sc_schedule *schedule, sc_tick_queue *queue, sc_tick tick);

// Moves the ticks that run at `now` into `due`, in order, and tells `taken` of each one's queue.
void sc_schedule_collect(sc_schedule *schedule, int64_t now,
                         void (*taken)(void *context, void *owner), void *context);

// Takes the next of those, to run it. NULL after the last.
const sc_tick *sc_schedule_next(sc_schedule *schedule);

bool sc_tick_queue_has(const sc_tick_queue *queue, sc_pos pos, uint16_t type);
bool sc_schedule_has_due(const sc_schedule *schedule, const sc_tick_queue *queue, sc_pos pos,
                         uint16_t type);

// In the order that they were scheduled, which is how the game saves them. Free the items.
sc_ticks sc_tick_queue_list(const sc_tick_queue *queue);

void sc_tick_queue_clear(sc_tick_queue *queue);
void sc_schedule_clear(sc_schedule *schedule);
