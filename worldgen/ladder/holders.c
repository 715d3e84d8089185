// Creating and freeing chunk holders, and running their steps.
//
// Whichever worker first needs a step of a chunk runs it, outside the lock, with the holder marked
// busy. Any other worker that needs the same step waits for it. A step needs only earlier steps of
// the chunks around, so no wait can be circular.
#include "worldgen/ladder/holders.h"

#include "sim/world/heightmap.h"
#include "worldgen/ladder/positional.h"
#include "worldgen/ladder/rings.h"

static void free_holder(void *item) {
    sc_proto_chunk *proto = item;
    for (int part = 0; proto->patch && part < SC_PATCH_PARTS; part++)
        sc_edits_clear(&proto->patch[part]);
    g_free(proto->patch);
    sc_turn_log_free(proto->log);
    sc_chunk_free(proto->chunk);
    g_free(item);
}

GHashTable *sc_holder_table_create(void) {
    return sc_chunk_table_create(free_holder);
}

static sc_area kept_around(const sc_ladder *shared, sc_chunk_pos centre) {
    sc_area kept = shared->kept;
    return (sc_area){{centre.x + kept.min.x, centre.z + kept.min.z},
                     {centre.x + kept.max.x, centre.z + kept.max.z}};
}

static int32_t distance_from_requests(const sc_ladder *shared, sc_chunk_pos pos) {
    int32_t distance = INT32_MAX;
    for (size_t i = 0; i < shared->job->area_count; i++)
        distance = MIN(distance, sc_area_distance(shared->job->areas[i], pos));
    return distance;
}

// Counts the requests, and the turns of a sequential order, that will keep the holder at `own`.
// They lie in the mirror image of the area that each of them keeps.
static int64_t count_users(const sc_ladder *shared, sc_chunk_pos own) {
    sc_area kept = shared->kept;
    sc_area near = {{own.x - kept.max.x, own.z - kept.max.z},
                    {own.x - kept.min.x, own.z - kept.min.z}};
    int64_t users = 0;
    for (size_t i = 0; i < shared->job->area_count; i++) {
        sc_area area = shared->job->areas[i];
        users +=
            sc_area_chunks((sc_area){{MAX(area.min.x, near.min.x), MAX(area.min.z, near.min.z)},
                                     {MIN(area.max.x, near.max.x), MIN(area.max.z, near.max.z)}});
    }
    if (shared->settled)
        SC_EACH_CHUNK_IN (pos, near)
            if (sc_turn_at(&shared->decoration_order, pos))
                users++;
    return users;
}

static sc_chunk_holder **slot(sc_ladder_task *self, sc_chunk_pos pos) {
    return &self->square[pos.x - self->centre.x + SC_MAX_LADDER_RADIUS]
                        [pos.z - self->centre.z + SC_MAX_LADDER_RADIUS];
}

sc_chunk_holder *sc_holder_at(sc_ladder_task *self, sc_chunk_pos pos) {
    assert(sc_area_contains(sc_area_around(self->centre, self->shared->radius), pos));
    return *slot(self, pos);
}

// The lock must be held. A holder with no users and no pins is either new or left in the cache by
// an earlier job, so its distance from this job's requests has to be worked out.
static sc_chunk_holder *find_or_make(sc_ladder *shared, sc_chunk_pos pos) {
    sc_chunk_holder *holder = g_hash_table_lookup(shared->holders, &pos);
    if (!holder) {
        holder = g_new0(sc_chunk_holder, 1);
        holder->proto.pos = pos;
        g_hash_table_insert(shared->holders, &holder->proto.pos, holder);
        shared->counts.most_chunks_held =
            MAX(shared->counts.most_chunks_held, (int64_t)g_hash_table_size(shared->holders));
    }
    if (holder->users == 0 && holder->pins == 0)
        holder->distance = distance_from_requests(shared, pos);
    return holder;
}

void sc_take_square(sc_ladder_task *self, sc_chunk_pos centre) {
    sc_ladder *shared = self->shared;
    sc_area square = sc_area_around(centre, shared->radius), kept = kept_around(shared, centre);
    self->centre = centre;
    g_mutex_lock(&shared->lock);
    SC_EACH_CHUNK_IN (pos, kept) {
        sc_chunk_holder *holder = find_or_make(shared, pos);
        if (holder->users == 0)
            holder->users = count_users(shared, pos);
        if (sc_area_contains(square, pos))
            *slot(self, pos) = holder;
    }
    g_mutex_unlock(&shared->lock);
}

// Moves a holder that nothing needs any more from the table to `unused`. The lock must be held.
// Freeing a chunk takes time, so the caller does that after releasing the lock.
static void set_aside_if_unused(sc_ladder *shared, sc_chunk_holder *holder, GPtrArray *unused) {
    if (holder->users == 0 && holder->pins == 0 && !shared->job->cache &&
        g_hash_table_steal(shared->holders, &holder->proto.pos))
        g_ptr_array_add(unused, holder);
}

void sc_release_square(sc_ladder_task *self) {
    sc_ladder *shared = self->shared;
    sc_area kept = kept_around(shared, self->centre);
    g_autoptr(GPtrArray) unused = g_ptr_array_new_with_free_func(free_holder);
    g_mutex_lock(&shared->lock);
    SC_EACH_CHUNK_IN (pos, kept) {
        sc_chunk_holder *holder = g_hash_table_lookup(shared->holders, &pos);
        holder->users--;
        set_aside_if_unused(shared, holder, unused);
    }
    g_mutex_unlock(&shared->lock);
}

void sc_pin_square(sc_ladder_task *self, sc_chunk_pos centre, int32_t radius, sc_pins *pins) {
    self->centre = centre;
    g_mutex_lock(&self->shared->lock);
    SC_EACH_CHUNK_AROUND (pos, centre, radius) {
        sc_chunk_holder *holder = find_or_make(self->shared, pos);
        *slot(self, pos) = holder;
        holder->pins++;
        SC_PUSH(*pins, holder);
    }
    g_mutex_unlock(&self->shared->lock);
}

void sc_unpin(sc_ladder *shared, sc_pins *pins) {
    g_autoptr(GPtrArray) unused = g_ptr_array_new_with_free_func(free_holder);
    g_mutex_lock(&shared->lock);
    for (size_t i = 0; i < pins->count; i++) {
        pins->items[i]->pins--;
        set_aside_if_unused(shared, pins->items[i], unused);
    }
    g_mutex_unlock(&shared->lock);
    pins->count = 0;
}

void sc_stop_ladder(sc_ladder *shared, sc_error *cause) {
    // This takes effect only if the sink refused a chunk without saying why.
    sc_fail(cause, "the job was stopped");
    g_mutex_lock(&shared->lock);
    if (!sc_failed(shared->error))
        *shared->error = *cause;
    shared->is_stopped = true;
    g_cond_broadcast(&shared->step_done);
    g_mutex_unlock(&shared->lock);
}

void sc_prepare_worker_context(const sc_ladder *shared, sc_worker_context *worker) {
    worker->region->watcher = shared->job->watcher;
    worker->region->level.set_order = shared->job->job.set_order;
}

static sc_proto_chunk *find_neighbour(void *context, sc_chunk_pos pos) {
    sc_ladder_task *self = context;
    sc_chunk_holder *holder = sc_holder_at(self, pos);
    return holder->distance <= self->reach ? &holder->proto : NULL;
}

// Starts a chunk from the job's save, if that has it with its biomes at least.
static void read_saved(sc_ladder_task *self, sc_proto_chunk *own) {
    const sc_saved_chunks *save = self->shared->job->saved;
    g_autoptr(sc_chunk) saved = save->read(save->context, own->pos);
    if (saved && saved->status >= SC_STATUS_BIOMES)
        sc_start_from_saved(self->worker, own, saved);
}

// Runs one step on a proto chunk, which need not belong to a holder.
static void run_step_on(sc_ladder_task *self, sc_proto_chunk *own, sc_chunk_step step) {
    const sc_ladder *shared = self->shared;
    if (!own->chunk)
        own->chunk = sc_generator_empty_chunk(shared->generator, own->pos);
    if (step == SC_STEP_BIOMES && shared->job->saved)
        read_saved(self, own);
    if (step <= sc_last_saved_step(own->saved_status))
        return;
    sc_step_input input = {step, shared->job->job.status,   own, find_neighbour,
                           self, .settled = shared->settled};
    if (shared->is_positional && step == SC_STEP_DECORATED)
        input.run = sc_take_positional_turn;
    if (shared->is_positional && step == SC_STEP_MERGED)
        input.run = sc_merge_positional_turns;
    sc_run_step(self->worker, &input);
}

// Runs one step on a holder's chunk, and shows the result to the job's observer.
static void run_step(sc_ladder_task *self, sc_chunk_holder *holder, sc_chunk_step step) {
    const sc_ladder *shared = self->shared;
    sc_proto_chunk *own = &holder->proto;
    run_step_on(self, own, step);
    if (step <= SC_STEP_CARVERS && holder->distance == 0 && shared->job->after_step)
        shared->job->after_step(shared->job->job.context, own->chunk, sc_steps[step].status);
    // Features read the four heightmaps that the terrain steps do not fill.
    if (step == SC_STEP_CARVERS && shared->target > step)
        sc_heightmaps_compute_live(own->chunk);
    if (step == SC_STEP_DECORATED && shared->job->rings)
        sc_give_out_rings(self, own->pos);
}

sc_chunk *sc_remake_terrain(sc_ladder_task *self) {
    sc_advance_square(self, SC_STEP_BIOMES, 1, INT32_MAX);
    sc_proto_chunk own = {.pos = self->centre};
    for (sc_chunk_step step = SC_STEP_BIOMES; step <= SC_STEP_CARVERS; step++)
        run_step_on(self, &own, step);
    if (own.saved_status < SC_STATUS_CARVERS)
        sc_heightmaps_compute_live(own.chunk);
    return own.chunk;
}

// Returns whether another worker is in the way of this step. Light spreads into a chunk's eight
// neighbours, so two chunks that share a neighbour cannot be lit at once.
static bool is_blocked(const sc_ladder *shared, const sc_chunk_holder *holder, sc_chunk_step step) {
    for (size_t i = 0; step == SC_STEP_LIT && i < shared->lighting.count; i++)
        if (sc_area_contains(sc_area_around(shared->lighting.items[i], 2), holder->proto.pos))
            return true;
    return holder->busy;
}

static void end_lighting(sc_ladder *shared, sc_chunk_pos pos) {
    size_t index = 0;
    while (!sc_chunk_pos_equal(shared->lighting.items[index], pos))
        index++;
    SC_REMOVE(shared->lighting, index);
}

// Runs the holder's step unless it is done already. If another worker is in the way, this waits
// when `wait` is set, and otherwise does nothing.
static void advance_holder(sc_ladder_task *self, sc_chunk_holder *holder, sc_chunk_step step,
                           bool wait) {
    sc_ladder *shared = self->shared;
    sc_proto_chunk *own = &holder->proto;
    g_mutex_lock(&shared->lock);
    while (wait && own->step < step && is_blocked(shared, holder, step))
        g_cond_wait(&shared->step_done, &shared->lock);
    if (own->step < step && !is_blocked(shared, holder, step)) {
        assert(own->step + 1 == step);
        holder->busy = true;
        if (step == SC_STEP_LIT)
            SC_PUSH(shared->lighting, own->pos);
        g_mutex_unlock(&shared->lock);
        run_step(self, holder, step);
        g_mutex_lock(&shared->lock);
        if (step == SC_STEP_LIT)
            end_lighting(shared, own->pos);
        holder->busy = false;
        shared->counts.steps_run[step]++;
        own->step = MAX(step, sc_last_saved_step(own->saved_status));
        g_cond_broadcast(&shared->step_done);
    }
    g_mutex_unlock(&shared->lock);
}

void sc_advance_square(sc_ladder_task *self, sc_chunk_step step, int32_t radius, int32_t reach) {
    // The first pass skips the chunks that other workers are busy with, so that this worker waits
    // only when nothing else is left to do.
    for (int pass = 0; pass < 2; pass++) {
        SC_EACH_CHUNK_AROUND (pos, self->centre, radius) {
            sc_chunk_holder *holder = *slot(self, pos);
            if (holder->proto.step < step && holder->distance <= reach)
                advance_holder(self, holder, step, pass == 1);
        }
    }
}
