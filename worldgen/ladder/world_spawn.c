// The search has two stages. The first finds the place whose climate is nearest to the noise
// settings' spawn_target, and of equals the one nearest to the origin. The second goes round that
// place's chunk in a spiral, and takes the first column with dry ground.
#include "worldgen/ladder/world_spawn.h"

#include "sim/base/rounded_sine.h"
#include "sim/data/identifier.h"
#include "sim/spawning/spawn_ground.h"
#include "worldgen/ladder/ladder.h"
#include "worldgen/ladder/requests.h"

enum {
    WIDE_RADIUS = 2048, // of the first sweep of the climate, in blocks
    WIDE_STEP = 512,    // between its samples, and the radius of the second sweep
    FINE_STEP = 32,
    SPIRAL_RINGS = 5,
    SPIRAL_SIDE = 2 * SPIRAL_RINGS + 1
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

// What one chunk of the spiral offers.
typedef struct {
    bool has_ground;
    sc_pos ground;    // in its first column that has any
    int32_t middle_y; // the surface in its middle
} offer;

// The search for dry ground.
typedef struct {
    const sc_generator *generator;
    sc_chunk_pos centre;
    offer offers[SPIRAL_SIDE][SPIRAL_SIDE];
} ground_search;

static offer *offer_at(ground_search *self, sc_chunk_pos offset) {
    return &self->offers[offset.x + SPIRAL_RINGS][offset.z + SPIRAL_RINGS];
}

static bool search_chunk(void *context, const sc_chunk *chunk, sc_error *error) {
    ground_search *self = context;
    if (!sc_area_contains(sc_area_around(self->centre, SPIRAL_RINGS), chunk->pos))
        return true;
    offer *own = offer_at(
        self, (sc_chunk_pos){chunk->pos.x - self->centre.x, chunk->pos.z - self->centre.z});
    *own = (offer){.middle_y = chunk->heightmaps[SC_WORLD_SURFACE][sc_column_index(8, 8)]};
    for (int i = 0; i < SC_COLUMNS && !own->has_ground; i++) {
        own->ground = (sc_pos){chunk->pos.x * 16 + i / 16, 0, chunk->pos.z * 16 + i % 16};
        own->has_ground =
            sc_find_spawn_ground(chunk, self->generator->type.has_ceiling, &own->ground);
    }
    return true;
}

// Generates the spiral's first rings as the game does in a new world. It asks for one chunk after
// another, and each has its 3 by 3 decorated with x outer, but for those that are already.
static void generate_spiral(ground_search *self, int32_t rings, int32_t threads, sc_error *error) {
    SC_AUTO SC_LIST(sc_chunk_pos) order = {0};
    for (sc_chunk_pos offset = {0, 0}; offset.x <= rings; offset = next_in_spiral(offset)) {
        sc_chunk_pos asked = {self->centre.x + offset.x, self->centre.z + offset.z};
        SC_EACH_CHUNK_AROUND (pos, asked, 1)
            SC_PUSH(order, pos);
    }
    sc_area area = sc_area_around(self->centre, rings + 1);
    sc_job job = {.status = SC_STATUS_FEATURES,
                  .threads = threads,
                  .sink = search_chunk,
                  .context = self,
                  .order = {SC_ORDER_LISTED, .chunks = order.items, .count = order.count}};
    sc_run_ladder(self->generator, &(sc_ladder_job){.job = job, .areas = &area, .area_count = 1},
                  error);
}

// Returns the spawn of a world that has no dry ground nearby.
static sc_pos fallback(ground_search *self) {
    const sc_generator *generator = self->generator;
    sc_dimension_type type = generator->type;
    int32_t y = generator->is_flat ? type.min_y + MIN((int32_t)generator->layers.count, type.height)
                                   : SC_SPAWN_HEIGHT;
    if (y < type.min_y)
        y = offer_at(self, (sc_chunk_pos){0, 0})->middle_y;
    return (sc_pos){self->centre.x * 16 + 8, y, self->centre.z * 16 + 8};
}

// Sets `spawn` to the first ground in the spiral's first rings, if they have any.
static bool take_first_ground(ground_search *self, int32_t rings, sc_pos *spawn) {
    for (sc_chunk_pos offset = {0, 0}; offset.x <= rings; offset = next_in_spiral(offset)) {
        if (offer_at(self, offset)->has_ground) {
            *spawn = offer_at(self, offset)->ground;
            return true;
        }
    }
    return false;
}

// The first chunk nearly always has ground, so the spiral is generated in widening parts.
static bool search_overworld(const sc_generator *generator, int32_t threads, sc_pos *spawn,
                             sc_error *error) {
    static const int32_t parts[] = {0, 2, SPIRAL_RINGS};
    ground_search search = {generator, .centre = sc_find_dimension_origin(generator)};
    for (size_t i = 0; i < G_N_ELEMENTS(parts) && !sc_failed(error); i++) {
        generate_spiral(&search, parts[i], threads, error);
        if (take_first_ground(&search, parts[i], spawn))
            return !sc_failed(error);
    }
    *spawn = fallback(&search);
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
