// geode (GeodeFeature), which vanilla uses for amethyst geodes.
//
// A few distribution points are drawn near the origin. Each block gets a "nearness": the sum over
// the points of 1 / distance, plus noise. The layers are contours of that value. From the highest
// down they are the filling, the inner layer, the middle layer and the outer layer, and below the
// last threshold the block is left alone. A crack is a second such field, around three points, that
// cuts air through all but the filling. Last, crystals are put on some blocks of the inner layer.
#include "worldgen/features/types.h"
#include "worldgen/noise/kernel.h"

enum { FILLING, INNER, MIDDLE, OUTER, LAYERS };
enum { MAX_POINTS = 20, CRACK_POINTS = 3, MAX_REACH = 64 };

typedef struct {
    const sc_state_provider *layers[LAYERS], *alternate;
    double sizes[LAYERS];
    sc_state_list crystals; // "inner_placements"
    sc_block_set cannot_replace, invalid;
    double crack_chance, crack_size, crystal_chance, alternate_chance, noise_multiplier;
    int32_t crack_offset, low, high,
        max_invalid; // `low` and `high` bound the box around the origin
    bool crystals_need_alternate;
    sc_int_provider wall_distance, point_count, point_offset;
    sc_normal_noise noise;
    const sc_noise_kernel *kernel;
} geode_config;

// Reads an optional int provider, whose default is uniform over the range of `absent`.
static sc_int_provider read_range(sc_arena *arena, const sc_doc *doc, const cJSON *json,
                                  const char *key, sc_int_provider absent, int32_t low,
                                  int32_t high) {
    absent.kind = SC_INT_UNIFORM;
    return sc_json_get(json, key) ? sc_doc_int_provider(arena, doc, json, key, low, high) : absent;
}

static void read_layers(sc_feature_loader *loader, const sc_doc *doc, const cJSON *json,
                        geode_config *made) {
    static const struct {
        const char *provider, *size;
        double default_size;
    } keys[LAYERS] = {{"filling_provider", "filling", 1.7},
                      {"inner_layer_provider", "inner_layer", 2.2},
                      {"middle_layer_provider", "middle_layer", 3.2},
                      {"outer_layer_provider", "outer_layer", 4.2}};
    const cJSON *blocks = sc_doc_object(doc, json, "blocks"),
                *sizes = sc_doc_object(doc, json, "layers");
    for (int i = 0; i < LAYERS; i++) {
        made->layers[i] = sc_doc_state_provider(loader, doc, blocks, keys[i].provider);
        made->sizes[i] = sc_doc_number_or(doc, sizes, keys[i].size, 0.01, 50, keys[i].default_size);
    }
    made->alternate = sc_doc_state_provider(loader, doc, blocks, "alternate_inner_layer_provider");
    made->crystals = sc_doc_states(loader->arena, doc, blocks, "inner_placements");
    made->cannot_replace = sc_doc_blocks(loader, doc, blocks, "cannot_replace");
    made->invalid = sc_doc_blocks(loader, doc, blocks, "invalid_blocks");
}

static const void *read_geode(sc_feature_loader *loader, const sc_doc *doc, const cJSON *json) {
    sc_arena *arena = loader->arena;
    geode_config *made = SC_NEW_CONFIG(loader, geode_config);
    read_layers(loader, doc, json, made);
    const cJSON *crack = sc_doc_object(doc, json, "crack");
    made->crack_chance = sc_doc_number_or(doc, crack, "generate_crack_chance", 0, 1, 1);
    made->crack_size = sc_doc_number_or(doc, crack, "base_crack_size", 0, 5, 2);
    made->crack_offset = sc_doc_int_or(doc, crack, "crack_point_offset", 0, 10, 2);
    made->crystal_chance =
        sc_doc_number_or(doc, json, "use_potential_placements_chance", 0, 1, 0.35);
    made->alternate_chance = sc_doc_number_or(doc, json, "use_alternate_layer0_chance", 0, 1, 0);
    made->crystals_need_alternate =
        sc_doc_bool_or(doc, json, "placements_require_layer0_alternate", true);
    made->wall_distance = read_range(arena, doc, json, "outer_wall_distance",
                                     (sc_int_provider){.min = 4, .max = 5}, 1, 20);
    made->point_count = read_range(arena, doc, json, "distribution_points",
                                   (sc_int_provider){.min = 3, .max = 4}, 1, MAX_POINTS);
    made->point_offset =
        read_range(arena, doc, json, "point_offset", (sc_int_provider){.min = 1, .max = 2}, 0, 10);
    made->low = sc_doc_int_or(doc, json, "min_gen_offset", -MAX_REACH, MAX_REACH, -16);
    made->high = sc_doc_int_or(doc, json, "max_gen_offset", -MAX_REACH, MAX_REACH, 16);
    made->noise_multiplier = sc_doc_number_or(doc, json, "noise_multiplier", 0, 1, 0.05);
    made->max_invalid = sc_doc_int(doc, json, "invalid_blocks_threshold", INT32_MIN, INT32_MAX);
    // All geodes of a world share one noise: a single octave, -4, seeded by the world's seed alone.
    sc_random random = sc_random_seeded(SC_RANDOM_LEGACY, loader->world->seed);
    made->noise =
        sc_normal_noise_for(sc_packs_game(loader->packs), arena, &random,
                            &(sc_noise_parameters){-4, 1, .amplitudes = {1.0}}, SC_OCTAVES_BY_NAME);
    made->kernel = sc_noise_kernel_for(loader->simd);
    return made;
}

// The points that define a field. A point's offset is added to each squared distance from it.
typedef struct {
    sc_pos at[MAX_POINTS];
    int32_t offsets[MAX_POINTS], count;
} points;

// One geode while it is being placed.
typedef struct {
    sc_worldgen_level *level;
    const geode_config *config;
    sc_random *random;
    points shell, crack;
    double thresholds[LAYERS],
        crack_threshold;         // the least nearness of each layer, and of the crack
    sc_positions *crystal_bases; // the blocks of the inner layer that get a crystal
} geode;

// The value of a field at a block. The noise is added once for each point, as in the game.
static double nearness(const points *to, sc_pos pos, double noise) {
    double sum = 0;
    for (int32_t i = 0; i < to->count; i++)
        sum += 1.0 / sqrt(sc_square_distance(pos, to->at[i]) + to->offsets[i]) + noise;
    return sum;
}

// Draws the distribution points. Returns false if too many of them fall in air or in invalid
// blocks.
static bool draw_distribution_points(geode *self, sc_pos origin) {
    const geode_config *config = self->config;
    for (int32_t i = 0, invalid = 0; i < self->shell.count; i++) {
        sc_pos pos = origin;
        pos.x += sc_draw_int(&config->wall_distance, self->random);
        pos.y += sc_draw_int(&config->wall_distance, self->random);
        pos.z += sc_draw_int(&config->wall_distance, self->random);
        sc_state state = sc_worldgen_get_block(self->level, pos);
        if ((sc_state_has(state, SC_IS_AIR) || sc_block_set_contains(&config->invalid, state)) &&
            ++invalid > config->max_invalid)
            return false;
        self->shell.at[i] = pos;
        self->shell.offsets[i] = sc_draw_int(&config->point_offset, self->random);
    }
    return true;
}

// The crack's points are in one column, at one of the four corners of a square from the origin.
static void draw_crack(geode *self, sc_pos origin) {
    static const int32_t heights[CRACK_POINTS] = {7, 5, 1};
    int32_t corner = sc_random_below(self->random, 4), far = self->shell.count * 2 + 1;
    self->crack.count = CRACK_POINTS;
    for (int i = 0; i < CRACK_POINTS; i++) {
        self->crack.at[i] = sc_offset(origin, corner % 2 == 0 ? far : 0, heights[i],
                                      corner == 1 || corner == 2 ? far : 0);
        self->crack.offsets[i] = self->config->crack_offset;
    }
}

static void set_if_replaceable(geode *self, sc_pos pos, sc_state state) {
    if (!sc_block_set_contains(&self->config->cannot_replace,
                               sc_worldgen_get_block(self->level, pos)))
        sc_worldgen_set_state(self->level, pos, state);
}

static void place_block(geode *self, sc_pos pos, double noise) {
    const geode_config *config = self->config;
    double value = nearness(&self->shell, pos, noise);
    if (value < self->thresholds[OUTER])
        return;
    int layer = FILLING;
    while (layer < OUTER && value < self->thresholds[layer])
        layer++;
    if (self->crack.count && layer != FILLING &&
        nearness(&self->crack, pos, noise) >= self->crack_threshold) {
        set_if_replaceable(self, pos, SC_AIR);
        // Let the fluids around flow into the crack.
        SC_EACH_SIDE (side)
            sc_worldgen_tick_fluid(self->level, sc_step(pos, side),
                                   sc_worldgen_beside(self->level, pos, side), 0);
        return;
    }
    bool is_alternate = layer == INNER && sc_random_float(self->random) < config->alternate_chance;
    const sc_state_provider *provider = is_alternate ? config->alternate : config->layers[layer];
    set_if_replaceable(self, pos, sc_draw_state(self->level, provider, self->random, pos));
    if (layer == INNER && (is_alternate || !config->crystals_need_alternate) &&
        sc_random_float(self->random) < config->crystal_chance)
        SC_PUSH(*self->crystal_bases, pos);
}

// A shortcut that needs no square root: if even the nearest point gives less than an equal share of
// the outer layer's threshold, the sum cannot reach it. That is so for most of the box. The margins
// of 0.001 leave every close case to the exact test.
static bool is_far_outside(const geode *self, sc_pos pos, double noise) {
    double wanted = self->thresholds[OUTER] / self->shell.count - noise, least = INFINITY;
    for (int32_t i = 0; i < self->shell.count; i++)
        least = MIN(least, sc_square_distance(pos, self->shell.at[i]) + self->shell.offsets[i]);
    return wanted > 0.001 && least * wanted * wanted > 1.001;
}

static void place_batch(geode *self, sc_points *batch) {
    _Alignas(64) double noises[SC_LANES];
    self->config->kernel->noise(&self->config->noise, batch, noises);
    for (int32_t i = 0; i < batch->count; i++) {
        sc_pos pos = {(int32_t)batch->x[i], (int32_t)batch->y[i], (int32_t)batch->z[i]};
        double noise = noises[i] * self->config->noise_multiplier;
        if (!is_far_outside(self, pos, noise))
            place_block(self, pos, noise);
    }
    batch->count = 0;
}

// Visits the box in the game's order, in batches so that the noise is computed with vectors.
static void place_layers(geode *self, sc_block_box box) {
    sc_points batch = {0};
    SC_EACH_POS (pos, box) {
        batch.x[batch.count] = pos.x;
        batch.y[batch.count] = pos.y;
        batch.z[batch.count] = pos.z;
        if (++batch.count == SC_LANES)
            place_batch(self, &batch);
    }
    if (batch.count > 0)
        place_batch(self, &batch);
}

// Puts a crystal on the first side of the block that has air or full water.
static void place_crystal(geode *self, sc_pos base) {
    sc_state crystal = sc_draw_listed_state(self->config->crystals, self->random);
    SC_EACH_SIDE (side) {
        sc_state old = sc_worldgen_beside(self->level, base, side);
        if (sc_state_has(old, SC_IS_AIR) ||
            (sc_is_water_block(old) && sc_state_fluid[old].amount == 8)) {
            set_if_replaceable(self, sc_step(base, side),
                               sc_state_with_flag(sc_state_facing(crystal, side),
                                                  SC_PROPERTY_WATERLOGGED,
                                                  sc_state_fluid[old].source));
            return;
        }
    }
}

static bool place_geode(sc_worldgen_level *level, const void *any_config, sc_random *random,
                        sc_pos origin) {
    const geode_config *config = any_config;
    SC_AUTO sc_positions crystal_bases = {0};
    geode self = {
        .level = level, .config = config, .random = random, .crystal_bases = &crystal_bases};
    self.shell.count = sc_draw_int(&config->point_count, random);
    // The more points there are, the further out every layer but the filling lies.
    double size_bonus = (double)self.shell.count / config->wall_distance.max;
    for (int layer = 0; layer < LAYERS; layer++)
        self.thresholds[layer] =
            1.0 / sqrt(config->sizes[layer] + (layer == FILLING ? 0 : size_bonus));
    self.crack_threshold = 1.0 / sqrt(config->crack_size + sc_random_double(random) / 2.0 +
                                      (self.shell.count > 3 ? size_bonus : 0));
    bool is_cracked = sc_random_float(random) < config->crack_chance;
    if (!draw_distribution_points(&self, origin))
        return false;
    if (is_cracked)
        draw_crack(&self, origin);
    int32_t low = config->low, high = config->high;
    place_layers(&self, sc_block_box_between(sc_offset(origin, low, low, low),
                                             sc_offset(origin, high, high, high)));
    for (size_t i = 0; i < crystal_bases.count; i++)
        place_crystal(&self, crystal_bases.items[i]);
    return true;
}

const sc_feature_type sc_geode_feature_types[] = {{"geode", read_geode, place_geode}, {0}};
