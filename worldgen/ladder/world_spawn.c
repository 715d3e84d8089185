// The search has two stages. The first finds the place whose climate is nearest to the noise
// settings' spawn_target, and of equals the one nearest to the origin. The second goes round that
// place's chunk in a spiral, and takes the first column with dry ground.
#include "worldgen/ladder/world_spawn.h"

#include "sim/base/rounded_sine.h"
#include "sim/world/shapes.h"
#include "worldgen/ladder/ladder.h"

enum {
    WIDE_RADIUS = 2048, // of the first sweep of the climate, in blocks
    WIDE_STEP = 512,    // between its samples, and the radius of the second sweep
    FINE_STEP = 32,
    SPIRAL_RINGS = 5,
    FALLBACK_Y = 64 // of the spawn of a world with no dry ground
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

// Goes down from the top of a column to the first block with a whole top face. Fluid on the way
// rules the column out.
static bool find_ground(const sc_chunk *chunk, sc_pos *pos) {
    int column = sc_column_index(pos->x, pos->z);
    int32_t top = chunk->heightmaps[SC_MOTION_BLOCKING][column],
            surface = chunk->heightmaps[SC_WORLD_SURFACE][column];
    if (surface <= top && surface > chunk->heightmaps[SC_OCEAN_FLOOR][column])
        return false;
    for (int32_t y = top; top > chunk->min_y && y >= chunk->min_y; y--) {
        sc_state state = sc_chunk_get(chunk, pos->x, y, pos->z);
        if (sc_state_has(state, SC_HAS_FLUID))
            return false;
        if (sc_face_covers(state, SC_UP, (sc_rectangle){{0, 0}, {1, 1}})) {
            pos->y = y + 1;
            return true;
        }
    }
    return false;
}

typedef struct {
    sc_pos spawn;
    bool is_found;
} ground_search;

static bool search_chunk(void *context, const sc_chunk *chunk, sc_error *error) {
    ground_search *self = context;
    for (int i = 0; i < SC_COLUMNS && !self->is_found; i++) {
        sc_pos pos = {chunk->pos.x * 16 + i / 16, 0, chunk->pos.z * 16 + i % 16};
        self->is_found = find_ground(chunk, &pos);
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

bool sc_find_world_spawn(const sc_generator *generator, int32_t threads, sc_pos *spawn,
                         sc_error *error) {
    sc_chunk_pos centre = sc_find_dimension_origin(generator);
    int32_t y =
        generator->is_flat ? generator->type.min_y + (int32_t)generator->layers.count : FALLBACK_Y;
    ground_search search = {.spawn = {centre.x * 16 + 8, y, centre.z * 16 + 8}};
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
