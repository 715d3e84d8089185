// In patch order a worker takes a requested chunk, then raises the square around it one rung at a
// time, over the radius that each rung is needed in. The positional order differs only in how that
// square gets decorated: see positional.c.
//
// In a sequential order it takes turns of the sequence instead. It makes their terrain, waits for
// the earlier turns nearby, decorates, and then serves each request that waited only for that.
#include "worldgen/ladder/holders.h"

#include "sim/base/workers.h"
#include "worldgen/ladder/positional.h"

enum { LONGEST_TURN = 512, MOST_CACHED_CHUNKS = 2048, LIGHT_RINGS = 2 };

// A ticket at the edge of the world loads chunks beyond it.
enum { CHUNKS_PAST_EDGE = 8 };

const char *const sc_order_names[] = {"positional", "patch",     "raster",
                                      "reverse",    "shuffle:N", "@FILE"};

static void stop(sc_ladder *shared, sc_error *cause) {
    sc_fail(cause, "the job was stopped");
    g_mutex_lock(&shared->lock);
    if (!sc_failed(shared->error))
        *shared->error = *cause;
    shared->is_stopped = true;
    g_cond_broadcast(&shared->step_done);
    g_mutex_unlock(&shared->lock);
}

static bool serve(sc_climber *self, sc_chunk_pos pos) {
    sc_ladder *shared = self->shared;
    const sc_job *job = &shared->job->job;
    self->reach = INT32_MAX;
    sc_take_square(self, pos);
    if (shared->is_positional)
        sc_decorate_positionally(self, sc_ladder_radius(shared->target, SC_STEP_DECORATED));
    bool is_decorated = shared->is_positional || shared->settled;
    for (sc_chunk_step step = is_decorated ? SC_STEP_MERGED : SC_STEP_BIOMES;
         step <= shared->target; step++)
        sc_raise_square(self, step, sc_ladder_radius(shared->target, step), INT32_MAX);
    sc_climbing *own = &sc_holder_at(self, pos)->climbing;
    if (!own->chunk)
        own->chunk =
            sc_chunk_create(pos, shared->generator->type.min_y, shared->generator->type.height);
    sc_error error = {0};
    sc_chunk shown = sc_present_chunk(self->worker, own, job->status);
    bool taken = !job->sink || job->sink(job->context, &shown, &error);
    sc_arena_free(&shown.arena);
    // Every step that reads these blocks has run, but for later turns of a sequential order.
    if (!shared->settled && !shared->job->cache)
        sc_chunk_drop_blocks(own->chunk);
    sc_release_square(self);
    if (!taken)
        stop(shared, &error);
    return taken;
}

static bool await_turn(sc_ladder *shared, const sc_turn_entry *turn) {
    g_mutex_lock(&shared->lock);
    while (!sc_failed(shared->error) && !sc_turn_is_due(&shared->decoration_order, turn))
        g_cond_wait(&shared->step_done, &shared->lock);
    bool may_go = !sc_failed(shared->error);
    g_mutex_unlock(&shared->lock);
    return may_go;
}

// Any other turn that touches these chunks is done, or is waiting for this one.
static void show_decorated(sc_climber *self, const sc_turn_entry *turn) {
    const sc_ladder_job *job = self->shared->job;
    SC_EACH_CHUNK_AROUND (pos, turn->pos, 1) {
        sc_turn_entry *near = sc_turn_at(&self->shared->decoration_order, pos);
        if (near && near->is_requested && --near->awaited_inside == 0)
            job->after_step(job->job.context, sc_holder_at(self, pos)->climbing.chunk,
                            SC_STATUS_FEATURES);
    }
}

static bool end_turn(sc_climber *self, sc_turn_entry *turn) {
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
        if (!serve(self, ready[i]))
            return false;
    return true;
}

// While the areas' own chunks take their turns, terrain ends one ring outside them.
static int32_t reach_of(const sc_turn_entry *turn) {
    return turn->is_requested ? 1 : LIGHT_RINGS + 1;
}

static void make_terrain(sc_climber *self, const sc_turn_entry *turn) {
    int32_t reach = reach_of(turn);
    sc_take_square(self, turn->pos);
    self->reach = reach + 1;
    sc_raise_square(self, SC_STEP_BIOMES, SC_WORLDGEN_RADIUS + 1, reach + 1);
    for (sc_chunk_step step = SC_STEP_NOISE; step <= SC_STEP_CARVERS; step++)
        sc_raise_square(self, step, SC_WORLDGEN_RADIUS, reach);
}

static bool is_due(sc_ladder *shared, const sc_turn_entry *turn) {
    g_mutex_lock(&shared->lock);
    bool due = sc_turn_is_due(&shared->decoration_order, turn);
    g_mutex_unlock(&shared->lock);
    return due;
}

// Rather than wait for its turn, a worker makes the terrain of its next ones, up to `end`.
static bool take_turn(sc_climber *self, int64_t index, int64_t end) {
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
    sc_raise_square(self, SC_STEP_DECORATED, 0, reach);
    if (shared->job->after_step && turn->is_requested)
        show_decorated(self, turn);
    sc_release_square(self);
    return end_turn(self, turn);
}

// Returns how many tasks in a row the worker has taken. Long turns keep the workers out of each
// other's way, and shorter ones toward the end let them finish together.
static int64_t take_tasks(sc_ladder *shared, int64_t *first) {
    g_mutex_lock(&shared->lock);
    *first = shared->next_task;
    int64_t left = sc_failed(shared->error) ? 0 : shared->task_count - *first;
    int64_t count = MIN(CLAMP(left / shared->worker_count / 2, 1, LONGEST_TURN), left);
    if (count > 0 && shared->settled)
        count = (int64_t)sc_turns_in_a_row(&shared->decoration_order, (size_t)*first);
    shared->next_task += count;
    g_mutex_unlock(&shared->lock);
    return count;
}

static bool run_task(sc_climber *self, int64_t index, int64_t end) {
    const sc_ladder *shared = self->shared;
    return shared->settled ? take_turn(self, index, end)
                           : serve(self, sc_request_at(shared->job->areas, shared->task_count,
                                                       shared->job->job.request_order, index));
}

static void work(void *context, int32_t worker) {
    sc_ladder *shared = context;
    const sc_ladder_job *job = shared->job;
    sc_far_reads far_reads = {0};
    sc_climber self = {.shared = shared,
                       .worker = job->cache ? job->cache->benches.items[worker]
                                            : sc_worker_context_create(shared->generator),
                       .far_reads = &far_reads};
    sc_prepare_bench(shared, self.worker);
    int64_t first = 0;
    for (int64_t count; (count = take_tasks(shared, &first)) > 0;) {
        for (int64_t end = first + count;
             first < end && !shared->is_stopped && run_task(&self, first, end);)
            first++;
        sc_release_far_reads(&self);
    }
    g_mutex_lock(&shared->lock);
    sc_note_unshaped(&shared->counts.unshaped, self.worker->region->unshaped);
    g_mutex_unlock(&shared->lock);
    if (!job->cache)
        sc_worker_context_free(self.worker);
}

bool sc_check_area(sc_area area, sc_error *error) {
    sc_area world =
        sc_area_around((sc_chunk_pos){0, 0}, SC_MAX_CHUNK_COORDINATE + CHUNKS_PAST_EDGE);
    if (!sc_area_holds(world, area.min) || !sc_area_holds(world, area.max))
        return sc_fail(error, "the area leaves the world, which ends at chunk %d",
                       SC_MAX_CHUNK_COORDINATE);
    if (sc_area_chunks(area) == 0)
        return sc_fail(error, "the area's second corner is below its first");
    return sc_area_chunks(area) <= SC_MAX_JOB_CHUNKS ||
           sc_fail(error,
                   "the area has %" G_GINT64_FORMAT " chunks; the limit is %" G_GINT64_FORMAT,
                   sc_area_chunks(area), SC_MAX_JOB_CHUNKS);
}

sc_chunk_cache *sc_chunk_cache_create(void) {
    sc_chunk_cache *cache = g_new0(sc_chunk_cache, 1);
    cache->holders = sc_holder_table_create();
    return cache;
}

void sc_chunk_cache_free(sc_chunk_cache *cache) {
    if (!cache)
        return;
    for (size_t i = 0; i < cache->benches.count; i++)
        sc_worker_context_free(cache->benches.items[i]);
    g_free(cache->benches.items);
    g_hash_table_unref(cache->holders);
    g_free(cache);
}

static void plan_tasks(sc_ladder *shared) {
    const sc_ladder_job *job = shared->job;
    shared->target = sc_chunk_step_for(job->job.status);
    shared->radius = sc_ladder_radius(shared->target, SC_STEP_EMPTY);
    bool is_decorated = job->job.status >= SC_STATUS_FEATURES;
    shared->is_positional = is_decorated && job->job.order.kind == SC_ORDER_POSITIONAL;
    if (is_decorated && sc_order_is_sequential(job->job.order.kind)) {
        assert(!job->cache);
        shared->decoration_order =
            sc_decoration_order_make(&job->job.order, job->areas, job->area_count,
                                     job->job.status > SC_STATUS_FEATURES ? LIGHT_RINGS : 0);
        shared->task_count = (int64_t)shared->decoration_order.turns.count;
        shared->radius = SC_WORLDGEN_RADIUS + 1;
        shared->settled = sc_settled_create();
    }
    shared->kept = shared->is_positional ? SC_POSITIONAL_NEEDS
                                         : sc_area_around((sc_chunk_pos){0, 0}, shared->radius);
}

static gboolean is_empty(void *pos, void *held, void *context) {
    return !((const sc_holder *)held)->climbing.chunk;
}

static void run_workers(sc_ladder *shared) {
    sc_chunk_cache *cache = shared->job->cache;
    int32_t threads =
        (int32_t)MIN(sc_thread_count(shared->job->job.threads), MAX(shared->task_count, 1));
    while (cache && cache->benches.count < (size_t)threads)
        SC_PUSH(cache->benches, sc_worker_context_create(shared->generator));
    shared->worker_count = threads;
    shared->holders = cache ? g_hash_table_ref(cache->holders) : sc_holder_table_create();
    g_mutex_init(&shared->lock);
    g_cond_init(&shared->step_done);
    sc_run_workers(threads, work, shared);
    g_cond_clear(&shared->step_done);
    g_mutex_clear(&shared->lock);
    assert(cache || sc_failed(shared->error) || g_hash_table_size(shared->holders) == 0);
    g_hash_table_foreach_remove(shared->holders, is_empty, NULL);
    // A chunk's patches go to its neighbours only once, so it is all of them or none.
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
    plan_tasks(&shared);
    run_workers(&shared);
    if (job->counts)
        *job->counts = shared.counts;
    if (shared.settled)
        sc_settled_free(shared.settled);
    sc_decoration_order_clear(&shared.decoration_order);
    g_free(shared.lighting.items);
    return !sc_failed(error) && sc_templates_check(generator->templates, error);
}

sc_job sc_default_job(void) {
    return (sc_job){.status = SC_STATUS_FULL};
}

bool sc_generate(sc_generator *generator, const sc_job *job, sc_error *error) {
    return sc_run_ladder(
        generator, &(sc_ladder_job){.job = *job, .areas = &job->area, .area_count = 1}, error);
}
