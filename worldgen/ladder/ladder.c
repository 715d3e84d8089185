// The scheduler of the chunk ladder, which does the work of the game's ChunkMap and
// ChunkGenerationTask.
//
// A chunk can take a step only when its neighbours have taken certain earlier ones (steps.h), so
// one finished chunk rests on a pyramid of less finished ones. There is no queue of steps and no
// graph of dependencies. A job is a numbered list of tasks, and each thread takes a batch of them
// and runs whatever steps its task lacks, on whichever chunks. The chunks live in holders that all
// threads share (holders.h), so each step of each chunk still runs once. What a task is depends on
// the feature order:
//
// - In patch order, and in any job that stops before features, a task is a requested chunk. The
//   worker advances the square around that chunk one step at a time, each step over the radius in
//   which it is needed, and then gives the chunk to the job's sink.
// - The positional order differs only in how that square gets decorated: see positional.c.
// - In a sequential order a task is a turn: the decoration of the next chunk in the sequence. The
//   worker makes the terrain around it, waits for the earlier turns nearby, and decorates. Then it
//   serves each request that was waiting only for that turn.
//
// No block may depend on the number of threads or on which of them gets a task. That holds because
// steps that touch the same chunk either run in a fixed order or, as with light, give the same
// result in any order.
#include "worldgen/ladder/holders.h"

#include "sim/base/workers.h"
#include "worldgen/ladder/positional.h"

enum { MOST_TASKS_PER_BATCH = 512, MOST_CACHED_CHUNKS = 2048 };

// A chunk's light depends on its neighbours' blocks, and those on their own neighbours' features.
// So a finished chunk needs two rings of decorated chunks around it.
enum { LIGHT_RINGS = 2 };

// A ticket at the edge of the world loads chunks beyond it.
enum { CHUNKS_PAST_EDGE = 8 };

const char *const sc_order_names[] = {"positional", "patch",     "raster",
                                      "reverse",    "shuffle:N", "@FILE"};

// Brings a requested chunk to the job's status and gives it to the sink. Returns false if the sink
// refuses it.
static bool serve_request(sc_ladder_task *self, sc_chunk_pos pos) {
    sc_ladder *shared = self->shared;
    const sc_job *job = &shared->job->job;
    self->reach = INT32_MAX;
    sc_take_square(self, pos);
    if (shared->is_positional)
        sc_decorate_positionally(self, sc_ladder_radius(shared->target, SC_STEP_DECORATED));
    bool is_decorated = shared->is_positional || shared->settled;
    for (sc_chunk_step step = is_decorated ? SC_STEP_MERGED : SC_STEP_BIOMES;
         step <= shared->target; step++)
        sc_advance_square(self, step, sc_ladder_radius(shared->target, step), INT32_MAX);
    if (shared->job->only_decorates) {
        sc_release_square(self);
        return true;
    }
    sc_proto_chunk *own = &sc_holder_at(self, pos)->proto;
    if (!own->chunk)
        own->chunk = sc_generator_empty_chunk(shared->generator, pos);
    sc_error error = {0};
    sc_chunk output = sc_chunk_for_output(self->worker, own, job->status);
    bool taken = !job->sink || job->sink(job->context, &output, &error);
    sc_arena_free(&output.arena);
    // The blocks can go early, since every step that reads them has run. That is not so in a
    // sequential order, where later turns may read them, nor if a later job may ask for the chunk.
    if (!shared->settled && !shared->job->cache)
        sc_chunk_drop_blocks(own->chunk);
    sc_release_square(self);
    if (!taken)
        sc_stop_ladder(shared, &error);
    return taken;
}

// Waits until the turn is due. Returns false if the job has failed meanwhile.
static bool await_turn(sc_ladder *shared, const sc_turn_entry *turn) {
    g_mutex_lock(&shared->lock);
    while (!sc_failed(shared->error) && !sc_turn_is_due(&shared->decoration_order, turn))
        g_cond_wait(&shared->step_done, &shared->lock);
    bool may_go = !sc_failed(shared->error);
    g_mutex_unlock(&shared->lock);
    return may_go;
}

// Shows the job's observer each requested chunk that this turn was the last requested one to write
// to. No lock is needed: any other turn that touches these chunks is done, or is waiting for this
// one.
static void show_decorated(sc_ladder_task *self, const sc_turn_entry *turn) {
    const sc_ladder_job *job = self->shared->job;
    SC_EACH_CHUNK_AROUND (pos, turn->pos, 1) {
        sc_turn_entry *near = sc_turn_at(&self->shared->decoration_order, pos);
        if (near && near->is_requested && --near->awaited_inside == 0)
            job->after_step(job->job.context, sc_holder_at(self, pos)->proto.chunk,
                            SC_STATUS_FEATURES);
    }
}

// Marks the turn as done, and serves the requests for which it was the last one outstanding.
static bool end_turn(sc_ladder_task *self, sc_turn_entry *turn) {
    sc_ladder *shared = self->shared;
    sc_chunk_pos ready[(2 * LIGHT_RINGS + 1) * (2 * LIGHT_RINGS + 1)];
    size_t count = 0;
    g_mutex_lock(&shared->lock);
    turn->is_done = true;
    SC_EACH_CHUNK_AROUND (pos, turn->pos, MAX(shared->decoration_order.rings, 1)) {
        sc_turn_entry *near = sc_turn_at(&shared->decoration_order, pos);
        if (near && near->is_requested && --near->awaited == 0)
            ready[count++] = pos;
    }
    g_cond_broadcast(&shared->step_done);
    g_mutex_unlock(&shared->lock);
    for (size_t i = 0; i < count; i++)
        if (!serve_request(self, ready[i]))
            return false;
    return true;
}

// Returns how far from the requested areas terrain exists during a turn. While the areas' own
// chunks take their turns it ends one ring outside them, so a feature that reads further finds no
// chunk.
static int32_t reach_of(const sc_turn_entry *turn) {
    return turn->is_requested ? 1 : LIGHT_RINGS + 1;
}

// Brings the chunks that a turn can read as far as the carvers. The surface step reads its
// neighbours' biomes, so biomes go one ring further.
static void make_terrain(sc_ladder_task *self, const sc_turn_entry *turn) {
    int32_t reach = reach_of(turn);
    sc_take_square(self, turn->pos);
    self->reach = reach + 1;
    sc_advance_square(self, SC_STEP_BIOMES, SC_WORLDGEN_RADIUS + 1, reach + 1);
    for (sc_chunk_step step = SC_STEP_NOISE; step <= SC_STEP_CARVERS; step++)
        sc_advance_square(self, step, SC_WORLDGEN_RADIUS, reach);
}

static bool is_due(sc_ladder *shared, const sc_turn_entry *turn) {
    g_mutex_lock(&shared->lock);
    bool due = sc_turn_is_due(&shared->decoration_order, turn);
    g_mutex_unlock(&shared->lock);
    return due;
}

// Decorates the chunk at `index` of a sequential order. While that turn is not due, the worker
// makes the terrain for the later turns of its batch, which ends at `end`, instead of waiting.
static bool take_turn(sc_ladder_task *self, int64_t index, int64_t end) {
    sc_ladder *shared = self->shared;
    sc_turn_entry *turns = shared->decoration_order.turns.items, *turn = &turns[index];
    int32_t reach = reach_of(turn);
    make_terrain(self, turn);
    self->made_until = MAX(self->made_until, index + 1);
    while (self->made_until < end && !shared->is_stopped && !is_due(shared, turn))
        make_terrain(self, &turns[self->made_until++]);
    if (!sc_chunk_pos_equal(self->centre, turn->pos))
        sc_take_square(self, turn->pos);
    if (!await_turn(shared, turn))
        return false;
    self->reach = reach;
    self->worker->region->run.turn = index;
    sc_advance_square(self, SC_STEP_DECORATED, 0, reach);
    if (shared->job->after_step && turn->is_requested)
        show_decorated(self, turn);
    sc_release_square(self);
    return end_turn(self, turn);
}

// Takes a batch of tasks, from `*first`, and returns how many it has. Long batches keep the workers
// out of each other's way, and shorter ones toward the end let them finish together.
static int64_t take_tasks(sc_ladder *shared, int64_t *first) {
    g_mutex_lock(&shared->lock);
    *first = shared->next_task;
    int64_t left = sc_failed(shared->error) ? 0 : shared->task_count - *first;
    int64_t half_share = left / shared->worker_count / 2;
    int64_t count = MIN(CLAMP(half_share, 1, MOST_TASKS_PER_BATCH), left);
    if (count > 0 && shared->settled)
        count = (int64_t)sc_turns_in_a_row(&shared->decoration_order, (size_t)*first);
    shared->next_task += count;
    g_mutex_unlock(&shared->lock);
    return count;
}

static bool run_task(sc_ladder_task *self, int64_t index, int64_t end) {
    const sc_ladder *shared = self->shared;
    if (shared->settled)
        return take_turn(self, index, end);
    const sc_ladder_job *job = shared->job;
    return serve_request(
        self, sc_request_at(job->areas, shared->task_count, job->job.request_order, index));
}

// The body of each thread.
static void work(void *context, int32_t worker) {
    sc_ladder *shared = context;
    const sc_ladder_job *job = shared->job;
    sc_far_reads far_reads = {0};
    sc_ladder_task self = {.shared = shared,
                           .worker = job->cache ? job->cache->worker_contexts.items[worker]
                                                : sc_worker_context_create(shared->generator),
                           .far_reads = &far_reads};
    sc_prepare_worker_context(shared, self.worker);
    for (;;) {
        int64_t first = 0;
        int64_t count = take_tasks(shared, &first);
        if (count <= 0)
            break;
        int64_t end = first + count;
        for (int64_t index = first; index < end && !shared->is_stopped; index++)
            if (!run_task(&self, index, end))
                break;
        sc_release_far_reads(&self);
    }
    g_mutex_lock(&shared->lock);
    sc_note_missing_shape_rule(&shared->counts.missing_shape_rule,
                               self.worker->region->missing_shape_rule);
    g_mutex_unlock(&shared->lock);
    if (!job->cache)
        sc_worker_context_free(self.worker);
}

bool sc_check_area(sc_area area, sc_error *error) {
    sc_area world =
        sc_area_around((sc_chunk_pos){0, 0}, SC_MAX_CHUNK_COORDINATE + CHUNKS_PAST_EDGE);
    if (!sc_area_contains(world, area.min) || !sc_area_contains(world, area.max))
        return sc_fail(error, "the area leaves the world, which ends at chunk %d",
                       SC_MAX_CHUNK_COORDINATE);
    if (sc_area_chunks(area) == 0)
        return sc_fail(error, "the area's second corner is below its first");
    if (sc_area_chunks(area) > SC_MAX_JOB_CHUNKS)
        return sc_fail(error,
                       "the area has %" G_GINT64_FORMAT " chunks; the limit is %" G_GINT64_FORMAT,
                       sc_area_chunks(area), SC_MAX_JOB_CHUNKS);
    return true;
}

sc_chunk_cache *sc_chunk_cache_create(void) {
    sc_chunk_cache *cache = g_new0(sc_chunk_cache, 1);
    cache->holders = sc_holder_table_create();
    return cache;
}

void sc_chunk_cache_free(sc_chunk_cache *cache) {
    if (!cache)
        return;
    for (size_t i = 0; i < cache->worker_contexts.count; i++)
        sc_worker_context_free(cache->worker_contexts.items[i]);
    sc_arena_free(&cache->arena);
    g_hash_table_unref(cache->holders);
    g_free(cache);
}

int32_t sc_decorated_rings(const sc_job *job) {
    if (sc_order_is_sequential(job->order.kind))
        return job->status > SC_STATUS_FEATURES ? LIGHT_RINGS : 0;
    return sc_ladder_radius(sc_chunk_step_for(job->status), SC_STEP_DECORATED);
}

// Decides what the job's tasks are, and which holders each of them keeps.
static void plan_tasks(sc_ladder *shared) {
    const sc_ladder_job *job = shared->job;
    shared->target = job->only_decorates ? SC_STEP_DECORATED : sc_chunk_step_for(job->job.status);
    shared->radius = sc_ladder_radius(shared->target, SC_STEP_EMPTY);
    bool is_decorated = job->job.status >= SC_STATUS_FEATURES;
    shared->is_positional = is_decorated && job->job.order.kind == SC_ORDER_POSITIONAL;
    if (is_decorated && sc_order_is_sequential(job->job.order.kind)) {
        assert(!job->cache && !job->saved);
        shared->decoration_order = sc_decoration_order_make(
            &job->job.order, job->areas, job->area_count, sc_decorated_rings(&job->job));
        shared->task_count = (int64_t)shared->decoration_order.turns.count;
        shared->radius = SC_WORLDGEN_RADIUS + 1;
        shared->settled = sc_settled_create();
    }
    shared->kept = shared->is_positional ? SC_POSITIONAL_NEEDS
                                         : sc_area_around((sc_chunk_pos){0, 0}, shared->radius);
}

static gboolean is_empty(void *pos, void *holder, void *context) {
    return !((const sc_chunk_holder *)holder)->proto.chunk;
}

static void run_workers(sc_ladder *shared) {
    sc_chunk_cache *cache = shared->job->cache;
    int32_t threads =
        (int32_t)MIN(sc_thread_count(shared->job->job.threads), MAX(shared->task_count, 1));
    while (cache && cache->worker_contexts.count < (size_t)threads)
        SC_PUSH_IN(&cache->arena, cache->worker_contexts,
                   sc_worker_context_create(shared->generator));
    shared->worker_count = threads;
    shared->holders = cache ? g_hash_table_ref(cache->holders) : sc_holder_table_create();
    g_mutex_init(&shared->lock);
    g_cond_init(&shared->step_done);
    sc_run_workers(threads, work, shared);
    g_cond_clear(&shared->step_done);
    g_mutex_clear(&shared->lock);
    assert(cache || sc_failed(shared->error) || g_hash_table_size(shared->holders) == 0);
    g_hash_table_foreach_remove(shared->holders, is_empty, NULL);
    // A chunk gives its patches to its neighbours only once, so a neighbour that was dropped alone
    // could not be made again. The cache therefore keeps all its chunks or none.
    if (sc_failed(shared->error) || g_hash_table_size(shared->holders) > MOST_CACHED_CHUNKS)
        g_hash_table_remove_all(shared->holders);
    g_hash_table_unref(shared->holders);
}

bool sc_run_ladder(const sc_generator *generator, const sc_ladder_job *job, sc_error *error) {
    sc_ladder shared = {.generator = generator, .job = job, .error = error};
    for (size_t i = 0; i < job->area_count; i++) {
        if (!sc_check_area(job->areas[i], error))
            return false;
        shared.task_count += sc_area_chunks(job->areas[i]);
    }
    SC_OWN(&shared.arena, shared.lighting);
    plan_tasks(&shared);
    run_workers(&shared);
    if (job->counts)
        *job->counts = shared.counts;
    if (shared.settled)
        sc_settled_free(shared.settled);
    sc_decoration_order_clear(&shared.decoration_order);
    sc_arena_free(&shared.arena);
    // Templates are read when they are first needed, so a damaged one shows only at the end.
    return !sc_failed(error) && sc_templates_check(generator->templates, error);
}

sc_job sc_default_job(void) {
    return (sc_job){.status = SC_STATUS_FULL};
}

bool sc_generate(sc_generator *generator, const sc_job *job, sc_error *error) {
    return sc_run_ladder(
        generator, &(sc_ladder_job){.job = *job, .areas = &job->area, .area_count = 1}, error);
}
