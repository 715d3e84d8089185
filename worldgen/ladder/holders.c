// A step that another worker has begun is waited for. Steps need only lower rungs, so no wait can
// be circular.
#include "worldgen/ladder/holders.h"

#include "sim/world/heightmap.h"
#include "worldgen/ladder/positional.h"

static void free_holder(void *item) {
    sc_climbing *climbing = item;
    for (int part = 0; climbing->patch && part < SC_PATCH_PARTS; part++)
        sc_edits_clear(&climbing->patch[part]);
    g_free(climbing->patch);
    sc_turn_log_free(climbing->log);
    sc_chunk_free(climbing->chunk);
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
            users += sc_turn_at(&shared->decoration_order, pos) != NULL;
    return users;
}

static sc_holder **slot(sc_climber *self, sc_chunk_pos pos) {
    return &self->square[pos.x - self->centre.x + SC_MAX_LADDER_RADIUS]
                        [pos.z - self->centre.z + SC_MAX_LADDER_RADIUS];
}

sc_holder *sc_holder_at(sc_climber *self, sc_chunk_pos pos) {
    assert(sc_area_holds(sc_area_around(self->centre, self->shared->radius), pos));
    return *slot(self, pos);
}

// Call it with the lock held. One from the cache has yet to learn where this job's requests are.
static sc_holder *find_or_make(sc_ladder *shared, sc_chunk_pos pos) {
    sc_holder *held = g_hash_table_lookup(shared->holders, &pos);
    if (!held) {
        held = g_new0(sc_holder, 1);
        held->climbing.pos = pos;
        g_hash_table_insert(shared->holders, &held->climbing.pos, held);
        shared->counts.most_chunks_held =
            MAX(shared->counts.most_chunks_held, (int64_t)g_hash_table_size(shared->holders));
    }
    if (held->users == 0 && held->pins == 0)
        held->distance = distance_from_requests(shared, pos);
    return held;
}

void sc_take_square(sc_climber *self, sc_chunk_pos centre) {
    sc_ladder *shared = self->shared;
    sc_area square = sc_area_around(centre, shared->radius), kept = kept_around(shared, centre);
    self->centre = centre;
    g_mutex_lock(&shared->lock);
    SC_EACH_CHUNK_IN (pos, kept) {
        sc_holder *held = find_or_make(shared, pos);
        if (held->users == 0)
            held->users = count_users(shared, pos);
        if (sc_area_holds(square, pos))
            *slot(self, pos) = held;
    }
    g_mutex_unlock(&shared->lock);
}

// Call it with the lock held. Freeing takes time, so that is left until the lock is released.
static void set_aside_if_unused(sc_ladder *shared, sc_holder *held, GPtrArray *unused) {
    if (held->users == 0 && held->pins == 0 && !shared->job->cache &&
        g_hash_table_steal(shared->holders, &held->climbing.pos))
        g_ptr_array_add(unused, held);
}

void sc_release_square(sc_climber *self) {
    sc_ladder *shared = self->shared;
    sc_area kept = kept_around(shared, self->centre);
    g_autoptr(GPtrArray) unused = g_ptr_array_new_with_free_func(free_holder);
    g_mutex_lock(&shared->lock);
    SC_EACH_CHUNK_IN (pos, kept) {
        sc_holder *held = g_hash_table_lookup(shared->holders, &pos);
        held->users--;
        set_aside_if_unused(shared, held, unused);
    }
    g_mutex_unlock(&shared->lock);
}

void sc_pin_square(sc_climber *self, sc_chunk_pos centre, int32_t radius, sc_pins *pins) {
    self->centre = centre;
    g_mutex_lock(&self->shared->lock);
    SC_EACH_CHUNK_AROUND (pos, centre, radius) {
        sc_holder *held = *slot(self, pos) = find_or_make(self->shared, pos);
        held->pins++;
        SC_PUSH(*pins, held);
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
    g_free(pins->items);
    *pins = (sc_pins){0};
}

void sc_prepare_bench(const sc_ladder *shared, sc_worker_context *worker) {
    worker->region->watcher = shared->job->watcher;
    worker->region->level.set_order = shared->job->job.set_order;
}

static sc_climbing *find_neighbour(void *context, sc_chunk_pos pos) {
    sc_climber *self = context;
    sc_holder *held = sc_holder_at(self, pos);
    return held->distance <= self->reach ? &held->climbing : NULL;
}

static void climb(sc_climber *self, sc_climbing *own, sc_chunk_step step) {
    const sc_ladder *shared = self->shared;
    if (!own->chunk)
        own->chunk = sc_chunk_create(own->pos, shared->generator->type.min_y,
                                     shared->generator->type.height);
    sc_window window = {step, shared->job->job.status,   own, find_neighbour,
                        self, .settled = shared->settled};
    if (shared->is_positional && step == SC_STEP_DECORATED)
        window.run = sc_take_positional_turn;
    if (shared->is_positional && step == SC_STEP_MERGED)
        window.run = sc_merge_positional_turns;
    sc_run_step(self->worker, &window);
}

static void run_step(sc_climber *self, sc_holder *held, sc_chunk_step step) {
    const sc_ladder *shared = self->shared;
    sc_climbing *own = &held->climbing;
    climb(self, own, step);
    if (step <= SC_STEP_CARVERS && held->distance == 0 && shared->job->after_step)
        shared->job->after_step(shared->job->job.context, own->chunk, sc_steps[step].status);
    if (step == SC_STEP_CARVERS && shared->target > step)
        sc_heightmaps_compute_live(own->chunk);
}

sc_chunk *sc_remake_terrain(sc_climber *self) {
    sc_raise_square(self, SC_STEP_BIOMES, 1, INT32_MAX);
    sc_climbing own = {.pos = self->centre};
    for (sc_chunk_step step = SC_STEP_BIOMES; step <= SC_STEP_CARVERS; step++)
        climb(self, &own, step);
    sc_heightmaps_compute_live(own.chunk);
    return own.chunk;
}

// Light spreads into the eight neighbours, so two chunks that share one cannot be lit at once.
static bool is_blocked(const sc_ladder *shared, const sc_holder *held, sc_chunk_step step) {
    for (size_t i = 0; step == SC_STEP_LIT && i < shared->lighting.count; i++)
        if (sc_area_holds(sc_area_around(shared->lighting.items[i], 2), held->climbing.pos))
            return true;
    return held->busy;
}

static void end_lighting(sc_ladder *shared, sc_chunk_pos pos) {
    size_t index = 0;
    while (!sc_chunk_pos_equal(shared->lighting.items[index], pos))
        index++;
    SC_REMOVE(shared->lighting, index);
}

// Runs the holder's step unless it is done. If another worker is in the way, waits only if asked
// to.
static void raise_holder(sc_climber *self, sc_holder *held, sc_chunk_step step, bool wait) {
    sc_ladder *shared = self->shared;
    sc_climbing *own = &held->climbing;
    g_mutex_lock(&shared->lock);
    while (wait && own->step < step && is_blocked(shared, held, step))
        g_cond_wait(&shared->step_done, &shared->lock);
    if (own->step < step && !is_blocked(shared, held, step)) {
        assert(own->step + 1 == step);
        held->busy = true;
        if (step == SC_STEP_LIT)
            SC_PUSH(shared->lighting, own->pos);
        g_mutex_unlock(&shared->lock);
        run_step(self, held, step);
        g_mutex_lock(&shared->lock);
        if (step == SC_STEP_LIT)
            end_lighting(shared, own->pos);
        held->busy = false;
        shared->counts.steps_run[step]++;
        own->step = step;
        g_cond_broadcast(&shared->step_done);
    }
    g_mutex_unlock(&shared->lock);
}

void sc_raise_square(sc_climber *self, sc_chunk_step step, int32_t radius, int32_t reach) {
    for (int pass = 0; pass < 2; pass++) {
        SC_EACH_CHUNK_AROUND (pos, self->centre, radius) {
            sc_holder *held = *slot(self, pos);
            if (held->climbing.step < step && held->distance <= reach)
                raise_holder(self, held, step, pass == 1);
        }
    }
}
