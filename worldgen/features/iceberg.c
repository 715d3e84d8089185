// Icebergs: a round or oval peak, a keel under it, and sometimes a notch through both.
#include "sim/base/rounded_sine.h"
#include "worldgen/features/types.h"

enum { MAX_WIDTH = 11, MAX_KEEL = 18 };

typedef struct {
    sc_worldgen_level *level;
    sc_random *random;
    sc_pos origin;
    sc_state ice;
    bool is_snowy, is_oval;
    double angle;
    sc_heading along;
    int32_t long_axis, short_axis, height, keel, width;
} iceberg;

static const void *read_iceberg(sc_feature_loader *loader, const sc_doc *doc, const cJSON *json) {
    sc_state state = sc_doc_state(doc, json, "state");
    return sc_arena_copy(loader->arena, &state, sizeof state);
}

// Negative inside. An axis of 0 gives infinity or NaN, and neither is inside.
static double oval_level(sc_heading turn, int32_t x, int32_t z, int32_t long_axis,
                         int32_t short_axis) {
    if (long_axis == 0 || short_axis == 0)
        return INFINITY;
    double along = (x * turn.cosine - z * turn.sine) / long_axis,
           across = (x * turn.sine + z * turn.cosine) / short_axis;
    return along * along + across * across - 1.0;
}

static double round_level(sc_random *random, int32_t x, int32_t z, int32_t radius) {
    float slack = 10.0F * (float)sc_clamp(sc_random_float(random), 0.2F, 0.8F);
    if (radius == 0)
        return INFINITY;
    return (double)(slack / (float)radius) + x * x + z * z - radius * radius;
}

static int32_t radius_for(const iceberg *self, float shrink) {
    return (int32_t)ceilf((1.0F - shrink) * (float)self->width / 2.0F);
}

static int32_t draw_round_radius(const iceberg *self, int32_t y) {
    float stretch = (float)self->height * (3.5F - sc_random_float(self->random));
    if (self->height <= 15 + sc_random_below(self->random, 5))
        return radius_for(self, (float)(y * y) / stretch);
    int32_t rise = y < 3 + sc_random_below(self->random, 6) ? y / 2 : y;
    return radius_for(self, (float)rise / (stretch * 0.4F));
}

static int32_t draw_steep_radius(const iceberg *self, int32_t depth, int32_t most) {
    return radius_for(self,
                      (float)depth / ((float)most * (1.0F + sc_random_float(self->random) / 2.0F)));
}

static void set(const iceberg *self, sc_pos pos, sc_state state) {
    sc_worldgen_write(self->level, pos, state, SC_TELL_NEIGHBOURS);
}

static void freeze(const iceberg *self, sc_pos offset, int32_t height) {
    sc_pos pos = sc_pos_add(self->origin, offset);
    sc_state old = sc_worldgen_get_block(self->level, pos);
    if (!sc_is_air_or_water(old) && !sc_state_is(old, SC_BLOCK_SNOW_BLOCK) &&
        !sc_state_is(old, SC_BLOCK_ICE))
        return;
    bool may_snow = !self->is_oval || sc_random_double(self->random) > 0.05;
    bool is_cap =
        self->is_snowy && !sc_is_water_block(old) &&
        height - offset.y <=
            sc_random_below(self->random, MAX(1, height / (self->is_oval ? 3 : 2))) + height * 0.6;
    set(self, pos, is_cap && may_snow ? sc_default_state(SC_BLOCK_SNOW_BLOCK) : self->ice);
}

static void try_block(const iceberg *self, sc_pos offset, int32_t height, int32_t radius,
                      int32_t long_axis) {
    int32_t below_top = height - offset.y,
            short_axis = self->short_axis - (offset.y > 0 && below_top <= 3 ? 4 - below_top : 0);
    double level = self->is_oval
                       ? oval_level(self->along, offset.x, offset.z, long_axis, short_axis)
                       : round_level(self->random, offset.x, offset.z, radius);
    if (level >= 0)
        return;
    double core = self->is_oval ? -0.5 : -6 - sc_random_below(self->random, 3);
    if (level <= core || sc_random_double(self->random) <= 0.9)
        freeze(self, offset, height);
}

static void raise_column(const iceberg *self, int32_t x, int32_t z) {
    for (int32_t y = 0; y < self->height; y++) {
        int32_t radius = self->is_oval ? 0 : draw_round_radius(self, y);
        if (self->is_oval || x < radius)
            try_block(self, (sc_pos){x, y, z}, self->height, radius, self->long_axis);
    }
}

static void sink_column(const iceberg *self, int32_t x, int32_t z) {
    for (int32_t depth = 1; depth < self->keel; depth++) {
        float shrink = (float)(depth * depth) / ((float)self->keel * 8.0F);
        int32_t radius = draw_steep_radius(self, depth, self->keel);
        if (x < radius)
            try_block(self, (sc_pos){x, -depth, z}, self->keel, radius,
                      (int32_t)ceilf((float)self->long_axis * (1.0F - shrink)));
    }
}

static bool is_berg(const iceberg *self, sc_pos pos) {
    sc_block block = sc_state_block[sc_worldgen_get_block(self->level, pos)];
    return block == SC_BLOCK_PACKED_ICE || block == SC_BLOCK_SNOW_BLOCK ||
           block == SC_BLOCK_BLUE_ICE;
}

// Takes away what hangs in the air or stands alone.
static void smooth_column(const iceberg *self, int32_t x, int32_t z) {
    for (int32_t y = 0; y <= self->height; y++) {
        sc_pos pos = sc_offset(self->origin, x, y, z);
        bool is_solid = is_berg(self, pos);
        if (!is_solid && !sc_worldgen_is(self->level, pos, SC_BLOCK_SNOW))
            continue;
        int joined = 0;
        SC_EACH_HORIZONTAL (side)
            joined += is_berg(self, sc_step(pos, side));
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

static void cut_layer(const iceberg *self, sc_pos centre, sc_heading turn, int32_t radius) {
    int32_t long_axis = radius + 1 + self->long_axis / 3,
            short_axis = MIN(radius - 3, 3) + self->short_axis / 2 - 1;
    for (int32_t x = -long_axis; x < long_axis; x++) {
        for (int32_t z = -long_axis; z < long_axis; z++) {
            sc_pos pos = sc_offset(self->origin, x, centre.y, z);
            if (oval_level(turn, x - centre.x, z - centre.z, long_axis, short_axis) >= 0 ||
                !is_berg(self, pos))
                continue;
            set(self, pos, centre.y < 0 ? sc_default_state(SC_BLOCK_WATER) : SC_AIR);
            if (centre.y >= 0 && sc_worldgen_is(self->level, sc_above(pos), SC_BLOCK_SNOW))
                set(self, sc_above(pos), SC_AIR);
        }
    }
}

static int32_t draw_notch_offset(const iceberg *self) {
    int32_t half = self->width / 2, near = sc_random_below(self->random, MAX(half - 2, 1));
    return sc_random_bool(self->random)
               ? half + 1 - sc_random_below(self->random, MAX(self->width - half - 1, 1))
               : near;
}

static void cut_notch(const iceberg *self) {
    sc_random *random = self->random;
    int32_t x_sign = sc_random_bool(random) ? -1 : 1, z_sign = sc_random_bool(random) ? -1 : 1;
    int32_t x = draw_notch_offset(self), z = draw_notch_offset(self);
    if (self->is_oval)
        x = z = sc_random_below(random, MAX(self->long_axis - 5, 1));
    sc_heading turn =
        sc_heading_of(self->is_oval ? self->angle + M_PI_2 : sc_random_double(random) * 2.0 * M_PI);
    for (int32_t y = 0; y < self->height - 3; y++)
        cut_layer(self, (sc_pos){x * x_sign, y, z * z_sign}, turn, draw_round_radius(self, y));
    for (int32_t depth = 1; depth < self->height - sc_random_below(random, 5); depth++)
        cut_layer(self, (sc_pos){x * x_sign, -depth, z * z_sign}, turn,
                  draw_steep_radius(self, depth, self->height));
}

static void draw_shape(iceberg *self) {
    sc_random *random = self->random;
    self->is_snowy = sc_random_double(random) > 0.7;
    self->angle = sc_random_double(random) * 2.0 * M_PI;
    self->along = sc_heading_of(self->angle);
    self->long_axis = MAX_WIDTH - sc_random_below(random, 5);
    self->short_axis = 3 + sc_random_below(random, 3);
    self->is_oval = sc_random_double(random) > 0.7;
    self->height = self->is_oval ? sc_random_below(random, 6) + 6 : sc_random_below(random, 15) + 3;
    if (!self->is_oval && sc_random_double(random) > 0.9)
        self->height += sc_random_below(random, 19) + 7;
    int32_t keel = self->height + sc_random_below(random, 11),
            width = self->height + sc_random_below(random, 7);
    width -= sc_random_below(random, 5);
    self->keel = MIN(keel, MAX_KEEL);
    self->width = MIN(width, MAX_WIDTH);
}

static bool place_iceberg(sc_worldgen_level *level, const void *settings, sc_random *random,
                          sc_pos origin) {
    iceberg self = {.level = level,
                    .random = random,
                    .origin = sc_at_height(origin, level->world->sea_level),
                    .ice = *(const sc_state *)settings};
    draw_shape(&self);
    int32_t reach = self.is_oval ? self.long_axis : MAX_WIDTH,
            smoothed = self.is_oval ? self.long_axis : self.width / 2;
    each_column(&self, -reach, reach - 1, raise_column);
    each_column(&self, -smoothed, smoothed, smooth_column);
    each_column(&self, -reach, reach - 1, sink_column);
    if (sc_random_double(random) > (self.is_oval ? 0.1 : 0.7))
        cut_notch(&self);
    return true;
}

const sc_feature_type sc_iceberg_feature_types[] = {{"iceberg", read_iceberg, place_iceberg}, {0}};
