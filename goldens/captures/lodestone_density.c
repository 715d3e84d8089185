// Reads lodestone's values of the overworld's noise router.
//
// A key of the form `ow[SEED].NAME.X,Y,Z` or `NAME.X,Y,Z` gives one density function of the router
// at a single point, with no interpolation. A bare `X,Y,Z` gives the final density as the game's
// NoiseChunk interpolates it within a cell. A file is recognised by the form of its first line.
// Each value is computed from the packs' overworld, and must have the same bits.
#include "goldens/captures/value_lines.h"

// The seed of the program that made the capture, for the lines that name none.
enum { HARNESS_SEED = 42 };

// The generator for the latest seed, kept because consecutive lines mostly share their seed.
typedef struct {
    const sc_capture *capture;
    sc_generator *generator;
    sc_batch *batch;
    sc_noise_cells *cells;
    bool has_chunk;
    sc_chunk_pos chunk; // the one that `cells` is set to, if `has_chunk`
} density_check;

static void close_world(density_check *self) {
    if (!self->generator)
        return;
    sc_batch_free(self->batch);
    sc_noise_cells_free(self->cells);
    sc_generator_free(g_steal_pointer(&self->generator));
}

static bool open_world(density_check *self, int64_t seed) {
    if (self->generator && self->generator->seed == seed)
        return true;
    close_world(self);
    g_autoptr(sc_generator) generator =
        sc_capture_generator(self->capture, seed, "overworld", "normal");
    if (!generator || generator->is_flat)
        return sc_fail_unsupported(self->capture->error,
                                   "the packs' overworld has no noise router");
    self->batch = sc_batch_create(&generator->graph, generator->simd);
    self->cells =
        sc_noise_cells_create(&generator->graph, generator->simd, generator->settings.shape);
    self->generator = g_steal_pointer(&generator);
    self->has_chunk = false;
    return true;
}

// Reads `X,Y,Z`, or `X,Z` for a point at y = 0.
static bool read_position(const char *text, sc_pos *pos) {
    int64_t x, y = 0, z;
    if (!sc_match_format(text, "#,#", &x, &z) && !sc_match_format(text, "#,#,#", &x, &y, &z))
        return false;
    *pos = (sc_pos){(int32_t)x, (int32_t)y, (int32_t)z};
    return MAX(x, MAX(y, z)) <= INT32_MAX / 2 && MIN(x, MIN(y, z)) >= INT32_MIN / 2;
}

static bool router_value(density_check *self, const char *name, sc_pos pos, GString *value) {
    static const struct {
        const char *name;
        sc_router_function route;
    } routes[] = {
        {"continents", SC_ROUTER_CONTINENTS}, {"erosion", SC_ROUTER_EROSION},
        {"ridges", SC_ROUTER_RIDGES},         {"temperature", SC_ROUTER_TEMPERATURE},
        {"vegetation", SC_ROUTER_VEGETATION}, {"depth", SC_ROUTER_DEPTH},
        {"barrier", SC_ROUTER_BARRIER},       {"finaldensity", SC_ROUTER_FINAL_DENSITY},
        {"fd", SC_ROUTER_FINAL_DENSITY},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(routes); i++)
        if (g_str_equal(routes[i].name, name))
            return sc_put_double_bits(
                value, sc_batch_one(self->batch, NULL,
                                    self->generator->settings.router[routes[i].route], pos));
    return false;
}

static bool interpolated_value(density_check *self, sc_pos pos, GString *value) {
    sc_cell_shape shape = self->generator->settings.shape;
    if (pos.y < shape.min_y || pos.y >= shape.min_y + shape.height)
        return false;
    if (!self->has_chunk || !sc_chunk_pos_equal(self->chunk, sc_chunk_of(pos))) {
        self->chunk = sc_chunk_of(pos);
        sc_noise_cells_start_chunk(self->cells, self->chunk);
    }
    self->has_chunk = true;
    sc_pos offset = {sc_floor_mod(pos.x, shape.cell_width), sc_floor_mod(pos.y, shape.cell_height),
                     sc_floor_mod(pos.z, shape.cell_width)};
    // A cell's blocks are numbered from the top layer down, then by x, with z fastest. They are
    // evaluated in slices of SC_LANES.
    int32_t index =
        ((shape.cell_height - 1 - offset.y) * shape.cell_width + offset.x) * shape.cell_width +
        offset.z;
    sc_noise_cells_select(self->cells,
                          (sc_pos){pos.x - offset.x, pos.y - offset.y, pos.z - offset.z});
    sc_batch *slice = sc_noise_cells_slice(self->cells, index / SC_LANES, SC_X_THEN_Y);
    return sc_put_double_bits(
        value,
        sc_batch_values(
            slice, self->generator->settings.router[SC_ROUTER_FINAL_DENSITY])[index % SC_LANES]);
}

static bool density_value(void *context, const char *key, GString *value) {
    int64_t seed;
    sc_word name, place;
    sc_pos pos;
    if (read_position(key, &pos))
        return open_world(context, HARNESS_SEED) && interpolated_value(context, pos, value);
    if (!sc_match_format(key, "ow[#].*.*", &seed, &name, &place)) {
        if (!sc_match_format(key, "*.*", &name, &place))
            return false;
        seed = HARNESS_SEED;
    }
    return read_position(place.text, &pos) && open_world(context, seed) &&
           router_value(context, name.text, pos, value);
}

static bool has_density_values(const sc_capture *capture) {
    int64_t number;
    sc_word bits;
    return sc_starts_with_any(capture->first_line, (const char *[]){"ow[", "continents.", NULL}) ||
           sc_match_format(capture->first_line, "#,#,# *", &number, &number, &number, &bits);
}

static void check_density_values(const sc_capture *capture) {
    density_check self = {.capture = capture};
    sc_check_values(capture, NULL, density_value, &self);
    close_world(&self);
}

const sc_capture_reader sc_density_value_reader = {has_density_values, check_density_values};
