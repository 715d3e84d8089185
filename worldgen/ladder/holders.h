// The chunk holders of a running job, and the state that its workers share. ladder.c explains how
// the scheduler uses them.
#pragma once

#include "worldgen/ladder/decoration_order.h"
#include "worldgen/ladder/ladder.h"

// The side, in chunks, of the largest square of holders that a task can need.
enum { SC_SQUARE_SIDE = 2 * SC_MAX_LADDER_RADIUS + 1 };

// A proto chunk with the scheduler's record of it, like the game's ChunkHolder.
//
// When a holder is first used, it counts every request and turn of the job that will ever need it.
// It is therefore freed with the last of them, and is never made twice. Only a far read in the
// positional order (see positional.c) cannot be foreseen: it pins the holders that it needs, and
// may make one again.
typedef struct {
    sc_proto_chunk proto;
    bool busy;           // a worker is running its next step
    int32_t distance;    // in chunks, from the nearest requested chunk
    int64_t users, pins; // it is freed when both are 0, unless the job has a cache
} sc_chunk_holder;

// Holders that have been pinned, once for each entry.
typedef SC_LIST(sc_chunk_holder *) sc_pins;

// What one worker has taken for its far reads. It is kept until the worker's batch of tasks ends,
// since the next far read is likely to need the same chunks.
typedef struct {
    sc_pins pins;
    // A far read runs in the middle of a turn, and may take other turns that read far themselves.
    // Each level of that nesting has a context of its own.
    SC_LIST(sc_worker_context *) worker_contexts;
} sc_far_reads;

// The holders and the worker contexts that one job leaves for the next.
struct sc_chunk_cache {
    GHashTable *holders;
    SC_LIST(sc_worker_context *) worker_contexts; // by worker
    sc_arena arena;
};

// The state of a running job.
typedef struct {
    const sc_generator *generator;
    const sc_ladder_job *job;
    sc_chunk_step target; // the step that requested chunks must reach
    int32_t radius;       // of the square that a worker holds
    // The holders that a request or a turn at (0, 0) counts as a user of.
    sc_area kept;
    // The order is positional, and the job goes at least as far as features.
    bool is_positional;
    // NULL unless the job decorates in a sequential order, so it also serves as the test for that.
    sc_settled_pieces *settled;
    _Atomic bool is_stopped;

    // Guards every member below, and each holder except for its chunk, patch and log.
    GMutex lock;
    GCond step_done; // also signalled when a turn ends or the job stops
    sc_decoration_order decoration_order;
    GHashTable *holders;
    SC_LIST(sc_chunk_pos) lighting; // the chunks that are being lit
    int64_t next_task, task_count, worker_count;
    sc_ladder_counts counts;
    sc_error *error;
    sc_arena arena;
} sc_ladder;

// The request or turn that a worker is busy with, and the square of holders around its chunk. The
// square lets steps find their neighbours without taking the lock.
typedef struct {
    sc_ladder *shared;
    sc_worker_context *worker;
    sc_chunk_pos centre;
    int32_t reach; // chunks further than this from every request are out of the job
    // In a sequential order, the worker has made the terrain for its turns before this index.
    int64_t made_until;
    sc_far_reads *far_reads;
    // How many of the worker's own turns are suspended until this task is done.
    size_t depth;
    sc_chunk_holder *square[SC_SQUARE_SIDE][SC_SQUARE_SIDE];
} sc_ladder_task;

// Returns an empty table from chunk position to holder, which frees the holders that it drops.
GHashTable *sc_holder_table_create(void);

// Moves the task to a chunk, and finds or makes the holders that a request or turn there uses.
void sc_take_square(sc_ladder_task *self, sc_chunk_pos centre);

// Ends the task's use of its holders, and frees those that it was the last user of. Call it exactly
// once for each request and turn.
void sc_release_square(sc_ladder_task *self);

// Returns a holder of the task's square.
sc_chunk_holder *sc_holder_at(sc_ladder_task *self, sc_chunk_pos pos);

// Moves the task to a square that the job did not count on. Its holders are added to `pins`, and
// last until sc_unpin.
void sc_pin_square(sc_ladder_task *self, sc_chunk_pos centre, int32_t radius, sc_pins *pins);

// Gives back the pins and empties the list. Holders that nothing else needs are freed.
void sc_unpin(sc_ladder *shared, sc_pins *pins);

// Ends the job with the first error that any worker met, and wakes the workers that are waiting.
void sc_stop_ladder(sc_ladder *shared, sc_error *cause);

// Gives a worker context the job's watcher and set order.
void sc_prepare_worker_context(const sc_ladder *shared, sc_worker_context *worker);

// Generates a fresh copy of the centre chunk, as far as the carvers, or reads it again from
// the job's save. The caller frees it.
sc_chunk *sc_remake_terrain(sc_ladder_task *self);

// Runs `step` on each chunk that lacks it and is both within `radius` of the task's centre and
// within `reach` of a requested chunk. They must have had the step before it, and their neighbours
// must have had what it needs. They all have the step when this returns.
void sc_advance_square(sc_ladder_task *self, sc_chunk_step step, int32_t radius, int32_t reach);
