// The search has two stages. The first finds the place whose climate is nearest to the noise
// settings' spawn_target, and of equals the one nearest to the origin. The second goes round that
// place's chunk in a spiral, and takes the first column with dry ground.
#include "worldgen/ladder/world_spawn.h"

#include "sim/base/rounded_sine.h"
#include "sim/data/identifier.h"
#include "sim/spawning/spawn_ground.h"
#include "worldgen/ladder/ladder.h"

enum {
    WIDE_RADIUS = 2048, // of the first sweep of the climate, in blocks
    WIDE_STEP = 512,    // between its samples, and the radius of the second sweep
    FINE_STEP = 32,
    SPIRAL_RINGS = 5
};

// The climate search, with the best place so far.
typedef struct {
    const sc_generator *generator;
    sc_batch *batch;
    sc_pos best;
    int64_t best_penalty;
} climate_search;

// Measures from the batch's one point.
static int64_t squared_distance(sc_batch *batch, const sc_spawn_target *target) {
    int64_t sum = 0;
    for (size_t i = 0; i < target->count; i++) {
        sc_climate_range range = target->items[i].range;
        int32_t sample = sc_quantize((float)*sc_batch_values(batch, target->items[i].function));
        int64_t gap = (int64_t)sample - CLAMP(sample, range.min, range.max);
        sum = sc_wrap_add64(sum, gap * gap);
    }
    return sum;
}

// The climate is weighted so that it always counts for more than the distance.
static int64_t penalty_at(const climate_search *self, sc_pos pos) {
    const sc_noise_settings *settings = &self->generator->settings;
    sc_batch_start(self->batch, NULL);
    sc_batch_add(self->batch, (sc_pos){pos.x & ~3, 0, pos.z & ~3});
    int64_t nearest = INT64_MAX;
    for (size_t i = 0; i < settings->spawn_target_count; i++) {
        int64_t distance = squared_distance(self->batch, &settings->spawn_targets[i]);
        nearest = MIN(nearest, distance);
    }
    return sc_wrap_add64(sc_wrap_mul64(nearest, (int64_t)WIDE_RADIUS * WIDE_RADIUS),
                         (int64_t)pos.x * pos.x + (int64_t)pos.z * pos.z);
}

// Samples circles around the best place so far. The angle is a float, whose rounding matters.
static void sweep(climate_search *self, int32_t widest, int32_t step) {
    sc_pos centre = self->best;
    for (int32_t radius = step; radius <= widest; radius += step) {
        float angle = 0;
        while (angle <= 2 * G_PI) {
            sc_sin_cos turn = sc_rounded_sin_cos(angle);
            sc_pos pos = sc_offset(centre, sc_to_int(turn.sine * radius), 0,
                                   sc_to_int(turn.cosine * radius));
            int64_t penalty = penalty_at(self, pos);
            if (penalty < self->best_penalty) {
                self->best = pos;
                self->best_penalty = penalty;
            }
            angle += (float)step / (float)radius;
        }
    }
}

sc_chunk_pos sc_find_dimension_origin(const sc_generator *generator) {
    if (generator->settings.spawn_target_count == 0)
        return (sc_chunk_pos){0, 0};
    climate_search self = {generator, .batch = sc_batch_create(&generator->graph, generator->simd)};
    self.best_penalty = penalty_at(&self, self.best);
    sweep(&self, WIDE_RADIUS, WIDE_STEP);
    sweep(&self, WIDE_STEP, FINE_STEP);
    sc_batch_free(self.batch);
    return sc_chunk_of(self.best);
}

// The search for dry ground, with the best place so far.
typedef struct {
    const sc_generator *generator;
    sc_pos spawn;
    bool is_found;
} ground_search;

static bool search_chunk(void *context, const sc_chunk *chunk, sc_error *error) {
    ground_search *self = context;
    // The first chunk also gives the height to fall back on, if the generator's is below the world.
    if (self->spawn.y < chunk->min_y)
        self->spawn.y =
            chunk->heightmaps[SC_WORLD_SURFACE][sc_column_index(self->spawn.x, self->spawn.z)];
    for (int i = 0; i < SC_COLUMNS && !self->is_found; i++) {
        sc_pos pos = {chunk->pos.x * 16 + i / 16, 0, chunk->pos.z * 16 + i % 16};
        self->is_found = sc_find_spawn_ground(chunk, self->generator->type.has_ceiling, &pos);
        self->spawn = self->is_found ? pos : self->spawn;
    }
    return true;
}

// The spiral begins toward +x, and turns toward +z.
//
// Unverified: in every capture the spiral's first chunk has dry ground.
static sc_chunk_pos next_in_spiral(sc_chunk_pos offset) {
    int32_t ring = MAX(ABS(offset.x), ABS(offset.z));
    if (offset.z == -ring)
        return (sc_chunk_pos){offset.x + 1, offset.z};
    if (offset.x == -ring)
        return (sc_chunk_pos){offset.x, offset.z - 1};
    if (offset.z == ring)
        return (sc_chunk_pos){offset.x - 1, offset.z};
    return (sc_chunk_pos){offset.x, offset.z + 1};
}

static bool search_overworld(const sc_generator *generator, int32_t threads, sc_pos *spawn,
                             sc_error *error) {
    sc_chunk_pos centre = sc_find_dimension_origin(generator);
    int32_t y = generator->is_flat ? generator->type.min_y + MIN((int32_t)generator->layers.count,
                                                                 generator->type.height)
                                   : SC_SPAWN_HEIGHT;
    ground_search search = {generator, .spawn = {centre.x * 16 + 8, y, centre.z * 16 + 8}};
    sc_area area;
    sc_ladder_job job = {.job = {.status = SC_STATUS_FEATURES,
                                 .threads = threads,
                                 .sink = search_chunk,
                                 .context = &search},
                         .areas = &area,
                         .area_count = 1,
                         .cache = sc_chunk_cache_create()};
    for (sc_chunk_pos offset = {0, 0};
         offset.x <= SPIRAL_RINGS && !search.is_found && !sc_failed(error);
         offset = next_in_spiral(offset)) {
        area = sc_area_around((sc_chunk_pos){centre.x + offset.x, centre.z + offset.z}, 0);
        sc_run_ladder(generator, &job, error);
    }
    sc_chunk_cache_free(job.cache);
    *spawn = search.spawn;
    return !sc_failed(error);
}

bool sc_find_world_spawn(const sc_generator *generator, int32_t threads, sc_pos *spawn,
                         sc_error *error) {
    if (sc_names_vanilla(generator->dimension, "overworld"))
        return search_overworld(generator, threads, spawn, error);
    sc_arena arena = {0};
    sc_generator_options options = sc_options_of_generator(generator, &arena);
    options.dimension = "overworld";
    options.biome = options.definition = NULL;
    g_autoptr(sc_generator) overworld = sc_generator_create(&options, error);
    sc_arena_free(&arena);
    return overworld && search_overworld(overworld, threads, spawn, error);
}

bool sc_generator_spawn(sc_generator *generator, int32_t threads, sc_block_position *spawn,
                        sc_error *error) {
    sc_pos found;
    if (!sc_find_world_spawn(generator, threads, &found, error))
        return false;
    *spawn = (sc_block_position){found.x, found.y, found.z};
    return true;
}
