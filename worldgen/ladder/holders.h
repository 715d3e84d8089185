// The chunks of a job that is running, and the state that its workers share.
#pragma once

#include "worldgen/ladder/decoration_order.h"
#include "worldgen/ladder/ladder.h"

enum { SC_SQUARE_SIDE = 2 * SC_MAX_LADDER_RADIUS + 1 };

// A holder counts, from its first use, every request and turn that will ever need it. So it is
// freed with the last of them, and is never made twice. Only a far read in the positional order
// cannot be foreseen: it pins the holders that it needs, and may make one again.
typedef struct {
    sc_climbing climbing;
    bool busy;
    int32_t distance; // from the nearest requested chunk
    int64_t users, pins;
} sc_holder;

typedef SC_LIST(sc_holder *) sc_pins;

// What one worker's far reads have taken. It is kept for a while, since the next may need it too.
typedef struct {
    sc_pins pins;
    SC_LIST(sc_worker_context *) benches; // one for each depth of turns within turns
} sc_far_reads;

struct sc_chunk_cache {
    GHashTable *holders;
    SC_LIST(sc_worker_context *) benches; // by worker
};

typedef struct {
    const sc_generator *generator;
    const sc_ladder_job *job;
    sc_chunk_step target;
    int32_t radius; // of the square that a worker holds
    sc_area kept;   // around (0, 0): the holders that a request or a turn there counts as a user of
    bool is_positional;  // and the job goes as far as features
    sc_settled *settled; // NULL unless the order is sequential
    _Atomic bool is_stopped;

    GMutex lock; // guards all below, and each holder but its chunk, patch and log
    GCond step_done;
    sc_decoration_order decoration_order;
    GHashTable *holders;
    SC_LIST(sc_chunk_pos) lighting;
    int64_t next_task, task_count, worker_count;
    sc_ladder_counts counts;
    sc_error *error;
} sc_ladder;

// One worker, and the square of holders around the chunk that it is on.
typedef struct {
    sc_ladder *shared;
    sc_worker_context *worker;
    sc_chunk_pos centre;
    int32_t reach;      // chunks further than this from every request are out of the job
    int64_t made_until; // its turns before this one have their terrain
    sc_far_reads *far_reads;
    size_t depth; // how many of the worker's turns are waiting for this one's work
    sc_holder *square[SC_SQUARE_SIDE][SC_SQUARE_SIDE];
} sc_climber;

GHashTable *sc_holder_table_create(void);

void sc_take_square(sc_climber *self, sc_chunk_pos centre);
void sc_release_square(sc_climber *self);
sc_holder *sc_holder_at(sc_climber *self, sc_chunk_pos pos);

// Takes a square that the job did not count on. Its holders last until the pins are given back.
void sc_pin_square(sc_climber *self, sc_chunk_pos centre, int32_t radius, sc_pins *pins);
void sc_unpin(sc_ladder *shared, sc_pins *pins);

// Gives a workbench the job's watcher and set order.
void sc_prepare_bench(const sc_ladder *shared, sc_worker_context *worker);

// The centre's terrain through the carvers, made afresh for the caller, who frees it.
sc_chunk *sc_remake_terrain(sc_climber *self);

// Brings the holders within `radius` of the centre, and `reach` of a request, onto the rung. They
// must be on the one below, and have what it needs.
void sc_raise_square(sc_climber *self, sc_chunk_step step, int32_t radius, int32_t reach);
