// Scheduled ticks (the game's LevelTicks and LevelChunkTicks), also known as tile ticks.
//
// Each chunk keeps its own ticks in a heap. In each game tick, those that are due are first
// collected from all chunks into one list, and only then run. This file knows nothing of levels;
// queues.h is what the rules of blocks call.
#pragma once

#include "sim/level/pending_index.h"
#include "sim/world/view.h"

// The game's limit for each kind of tick. Any more wait for the next game tick.
enum { SC_MAX_TICKS_PER_GAME_TICK = 65536 };

// One scheduled block tick or fluid tick.
typedef struct {
    int64_t trigger; // the game time at which it is due
    int64_t order;   // a serial number, taken when it was scheduled (the game's subTickOrder)
    sc_pos pos;
    int32_t priority;            // the tick priority, from -3 to 3; the lowest runs first
    uint16_t type;               // an sc_block or an sc_fluid_type
    struct sc_tick_queue *queue; // set by sc_schedule_add
} sc_tick;

typedef SC_LIST(sc_tick) sc_ticks;

// One chunk's ticks of one kind. Start from {0}.
typedef struct sc_tick_queue {
    sc_ticks heap;
    sc_pending_index waiting; // indexes the heap
    sc_pending_index due;     // indexes its ticks that were collected and have not run
    bool is_running;          // its chunk's ticket levels are block ticking
    bool is_listed;           // it is in its schedule's `waiting`
    void *owner;              // its chunk
} sc_tick_queue;

// All of a level's ticks of one kind. Start from {0}.
typedef struct {
    SC_LIST(sc_tick_queue *) waiting; // only those with ticks, so that quiet chunks cost nothing
    sc_ticks due;                     // collected for this game tick
    sc_ticks heads;                   // while collecting, a heap of each chunk's next due tick
    size_t due_done;                  // how many of `due` have been taken
} sc_schedule;

// Adds a tick to a chunk's queue. Returns false, and adds nothing, if one with that position and
// type is already waiting.
bool sc_schedule_add(sc_schedule *schedule, sc_tick_queue *queue, sc_tick tick);

// Moves the ticks that run at the game time `now` into `due`, in running order. For each, it calls
// `taken` with the owner of the queue that it came from.
void sc_schedule_collect(sc_schedule *schedule, int64_t now,
                         void (*taken)(void *context, void *owner), void *context);

// Takes the next collected tick, to run it. Returns NULL after the last.
const sc_tick *sc_schedule_next(sc_schedule *schedule);

// Returns whether such a tick is waiting, and has not been collected.
bool sc_tick_queue_has(const sc_tick_queue *queue, sc_pos pos, uint16_t type);

// Returns whether such a tick has been collected from that queue, and not yet taken.
bool sc_schedule_has_due(const sc_schedule *schedule, const sc_tick_queue *queue, sc_pos pos,
                         uint16_t type);

// Returns the waiting ticks in the order in which they were scheduled, which is how the game saves
// them. The caller owns the list.
sc_ticks sc_tick_queue_list(const sc_tick_queue *queue);

// Frees what a queue holds.
void sc_tick_queue_clear(sc_tick_queue *queue);

// Frees what a schedule holds. Its queues belong to their chunks.
void sc_schedule_clear(sc_schedule *schedule);
