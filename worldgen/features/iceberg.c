// iceberg (IcebergFeature). An iceberg is round or elliptical, and is made in four passes: the peak
// above sea level, a smoothing of that peak, the keel under water, and sometimes a cut-out through
// both. A round iceberg draws a new radius for each block, which is what makes it ragged.
//
// Only the saved worlds check icebergs, up to the order of chunks. Steel's hashes hold none.
#include "sim/base/rounded_sine.h"
#include "worldgen/features/types.h"

enum { MAX_WIDTH = 11, MAX_KEEL = 18 };

// One iceberg while it is being placed.
typedef struct {
    sc_worldgen_level *level;
    sc_random *random;
    sc_pos origin;
    sc_state ice;
    bool is_snowy, is_ellipse;
    double angle; // of the ellipse; `along` has its sine and cosine
    sc_sin_cos along;
    int32_t long_axis, short_axis, height, keel, width; // `keel` is the depth under water
} iceberg;

static const void *read_iceberg(sc_feature_loader *loader, const sc_doc *doc, const cJSON *json) {
    sc_state state = sc_doc_state(doc, json, "state");
    return sc_arena_copy(loader->arena, &state, sizeof state);
}

// The signed distance from an ellipse, which is negative inside it. In the game an axis of 0 gives
// infinity or NaN, and neither counts as inside.
static double distance_from_ellipse(sc_sin_cos turn, int32_t x, int32_t z, int32_t long_axis,
                                    int32_t short_axis) {
    if (long_axis == 0 || short_axis == 0)
        return INFINITY;
    double along = (x * turn.cosine - z * turn.sine) / long_axis,
           across = (x * turn.sine + z * turn.cosine) / short_axis;
    return along * along + across * across - 1.0;
}

// The same for a circle, with a random term that roughens the edge. It draws even for a radius of
// 0.
static double draw_distance_from_circle(sc_random *random, int32_t x, int32_t z, int32_t radius) {
    float slack = 10.0F * (float)sc_clamp(sc_random_float(random), 0.2F, 0.8F);
    if (radius == 0)
        return INFINITY;
    return (double)(slack / (float)radius) + x * x + z * z - radius * radius;
}

// The radius of a layer that has lost the share `shrink` of the full width.
static int32_t radius_for(const iceberg *self, float shrink) {
    return (int32_t)ceilf((1.0F - shrink) * (float)self->width / 2.0F);
}

// The radius of the peak at a height. It follows a parabola, or a cone for a tall iceberg.
static int32_t draw_round_radius(const iceberg *self, int32_t y) {
    float stretch = (float)self->height * (3.5F - sc_random_float(self->random));
    if (self->height <= 15 + sc_random_below(self->random, 5))
        return radius_for(self, (float)(y * y) / stretch);
    int32_t rise = y < 3 + sc_random_below(self->random, 6) ? y / 2 : y;
    return radius_for(self, (float)rise / (stretch * 0.4F));
}

// The radius under water, which narrows linearly toward the depth `max_depth`.
static int32_t draw_steep_radius(const iceberg *self, int32_t depth, int32_t max_depth) {
    return radius_for(self, (float)depth /
                                ((float)max_depth * (1.0F + sc_random_float(self->random) / 2.0F)));
}

static void set(const iceberg *self, sc_pos pos, sc_state state) {
    sc_worldgen_write(self->level, pos, state, SC_UPDATE_NEIGHBOURS);
}

// Replaces air, water, snow or ice with the iceberg's block, or with snow near the top of a snowy
// one.
static void set_ice_or_snow(const iceberg *self, sc_pos offset, int32_t height) {
    sc_pos pos = sc_pos_add(self->origin, offset);
    sc_state old = sc_worldgen_get_block(self->level, pos);
    if (!sc_is_air_or_water(old) && !sc_state_is(old, SC_BLOCK_SNOW_BLOCK) &&
        !sc_state_is(old, SC_BLOCK_ICE))
        return;
    bool may_snow = !self->is_ellipse || sc_random_double(self->random) > 0.05;
    bool is_cap = self->is_snowy && !sc_is_water_block(old) &&
                  height - offset.y <=
                      sc_random_below(self->random, MAX(1, height / (self->is_ellipse ? 3 : 2))) +
                          height * 0.6;
    set(self, pos, is_cap && may_snow ? sc_default_state(SC_BLOCK_SNOW_BLOCK) : self->ice);
}

// Places a block if it is inside its layer. Near the edge, one in ten is left out.
static void try_block(const iceberg *self, sc_pos offset, int32_t height, int32_t radius,
                      int32_t long_axis) {
    int32_t below_top = height - offset.y, short_axis = self->short_axis;
    // An ellipse narrows to a ridge in its top three layers.
    if (offset.y > 0 && below_top <= 3)
        short_axis -= 4 - below_top;
    double distance =
        self->is_ellipse
            ? distance_from_ellipse(self->along, offset.x, offset.z, long_axis, short_axis)
            : draw_distance_from_circle(self->random, offset.x, offset.z, radius);
    if (distance >= 0)
        return;
    double core = self->is_ellipse ? -0.5 : -6 - sc_random_below(self->random, 3);
    if (distance <= core || sc_random_double(self->random) <= 0.9)
        set_ice_or_snow(self, offset, height);
}

static void place_peak_column(const iceberg *self, int32_t x, int32_t z) {
    for (int32_t y = 0; y < self->height; y++) {
        int32_t radius = self->is_ellipse ? 0 : draw_round_radius(self, y);
        if (self->is_ellipse || x < radius)
            try_block(self, (sc_pos){x, y, z}, self->height, radius, self->long_axis);
    }
}

static void place_keel_column(const iceberg *self, int32_t x, int32_t z) {
    for (int32_t depth = 1; depth < self->keel; depth++) {
        float shrink = (float)(depth * depth) / ((float)self->keel * 8.0F);
        int32_t radius = draw_steep_radius(self, depth, self->keel);
        if (x < radius)
            try_block(self, (sc_pos){x, -depth, z}, self->keel, radius,
                      (int32_t)ceilf((float)self->long_axis * (1.0F - shrink)));
    }
}

static bool is_iceberg_block(const iceberg *self, sc_pos pos) {
    sc_block block = sc_state_block[sc_worldgen_get_block(self->level, pos)];
    return block == SC_BLOCK_PACKED_ICE || block == SC_BLOCK_SNOW_BLOCK ||
           block == SC_BLOCK_BLUE_ICE;
}

// Removes blocks that have air below them, and those that touch the iceberg on at most one side.
static void smooth_column(const iceberg *self, int32_t x, int32_t z) {
    for (int32_t y = 0; y <= self->height; y++) {
        sc_pos pos = sc_offset(self->origin, x, y, z);
        bool is_solid = is_iceberg_block(self, pos);
        if (!is_solid && !sc_worldgen_is(self->level, pos, SC_BLOCK_SNOW))
            continue;
        int joined = 0;
        SC_EACH_HORIZONTAL (side)
            joined += is_iceberg_block(self, sc_step(pos, side));
        bool hangs = sc_worldgen_is_air(self->level, sc_below(pos));
        if (hangs || (is_solid && joined <= 1))
            set(self, pos, SC_AIR);
        if (hangs)
            set(self, sc_above(pos), SC_AIR);
    }
}

static void each_column(const iceberg *self, int32_t low, int32_t high,
                        void (*visit)(const iceberg *self, int32_t x, int32_t z)) {
    for (int32_t x = low; x <= high; x++)
        for (int32_t z = low; z <= high; z++)
            visit(self, x, z);
}

// Carves an ellipse out of one layer, leaving air above sea level and water below. `centre` is
// relative to the origin.
static void carve_layer(const iceberg *self, sc_pos centre, sc_sin_cos turn, int32_t radius) {
    int32_t long_axis = radius + 1 + self->long_axis / 3,
            short_axis = MIN(radius - 3, 3) + self->short_axis / 2 - 1;
    for (int32_t x = -long_axis; x < long_axis; x++) {
        for (int32_t z = -long_axis; z < long_axis; z++) {
            sc_pos pos = sc_offset(self->origin, x, centre.y, z);
            if (distance_from_ellipse(turn, x - centre.x, z - centre.z, long_axis, short_axis) >=
                    0 ||
                !is_iceberg_block(self, pos))
                continue;
            set(self, pos, centre.y < 0 ? sc_default_state(SC_BLOCK_WATER) : SC_AIR);
            if (centre.y >= 0 && sc_worldgen_is(self->level, sc_above(pos), SC_BLOCK_SNOW))
                set(self, sc_above(pos), SC_AIR);
        }
    }
}

// How far the cut-out is from the middle along one axis: either near the middle or near the edge.
static int32_t draw_cut_out_offset(const iceberg *self) {
    int32_t half = self->width / 2, near = sc_random_below(self->random, MAX(half - 2, 1));
    return sc_random_bool(self->random)
               ? half + 1 - sc_random_below(self->random, MAX(self->width - half - 1, 1))
               : near;
}

// Carves the cut-out. For an ellipse the first two offsets are drawn and then discarded.
static void carve_cut_out(const iceberg *self) {
    sc_random *random = self->random;
    int32_t x_sign = sc_random_bool(random) ? -1 : 1, z_sign = sc_random_bool(random) ? -1 : 1;
    int32_t x = draw_cut_out_offset(self), z = draw_cut_out_offset(self);
    if (self->is_ellipse)
        x = z = sc_random_below(random, MAX(self->long_axis - 5, 1));
    sc_sin_cos turn = sc_rounded_sin_cos(self->is_ellipse ? self->angle + M_PI_2
                                                          : sc_random_double(random) * 2.0 * M_PI);
    for (int32_t y = 0; y < self->height - 3; y++)
        carve_layer(self, (sc_pos){x * x_sign, y, z * z_sign}, turn, draw_round_radius(self, y));
    // The bound is drawn anew for each layer, as in the game.
    for (int32_t depth = 1; depth < self->height - sc_random_below(random, 5); depth++)
        carve_layer(self, (sc_pos){x * x_sign, -depth, z * z_sign}, turn,
                    draw_steep_radius(self, depth, self->height));
}

static void draw_shape(iceberg *self) {
    sc_random *random = self->random;
    self->is_snowy = sc_random_double(random) > 0.7;
    self->angle = sc_random_double(random) * 2.0 * M_PI;
    self->along = sc_rounded_sin_cos(self->angle);
    self->long_axis = MAX_WIDTH - sc_random_below(random, 5);
    self->short_axis = 3 + sc_random_below(random, 3);
    self->is_ellipse = sc_random_double(random) > 0.7;
    self->height =
        self->is_ellipse ? sc_random_below(random, 6) + 6 : sc_random_below(random, 15) + 3;
    if (!self->is_ellipse && sc_random_double(random) > 0.9)
        self->height += sc_random_below(random, 19) + 7;
    int32_t keel = self->height + sc_random_below(random, 11),
            width = self->height + sc_random_below(random, 7);
    width -= sc_random_below(random, 5);
    self->keel = MIN(keel, MAX_KEEL);
    self->width = MIN(width, MAX_WIDTH);
}

static bool place_iceberg(sc_worldgen_level *level, const void *config, sc_random *random,
                          sc_pos origin) {
    iceberg self = {.level = level,
                    .random = random,
                    .origin = sc_at_height(origin, level->world->sea_level),
                    .ice = *(const sc_state *)config};
    draw_shape(&self);
    int32_t reach = self.is_ellipse ? self.long_axis : MAX_WIDTH,
            smoothed = self.is_ellipse ? self.long_axis : self.width / 2;
    each_column(&self, -reach, reach - 1, place_peak_column);
    each_column(&self, -smoothed, smoothed, smooth_column);
    each_column(&self, -reach, reach - 1, place_keel_column);
    if (sc_random_double(random) > (self.is_ellipse ? 0.1 : 0.7))
        carve_cut_out(&self);
    return true;
}

const sc_feature_type sc_iceberg_feature_types[] = {{"iceberg", read_iceberg, place_iceberg}, {0}};
