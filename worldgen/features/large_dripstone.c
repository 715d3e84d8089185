// large_dripstone (LargeDripstoneFeature): a cone of dripstone blocks that hangs from a cave's
// ceiling (the stalactite) and one that stands on its floor (the stalagmite). They share a radius,
// and a "wind" that shifts each layer sideways in proportion to its height.
#include "worldgen/features/types.h"

enum { MAX_RADIUS = 16, MAX_UNBOUNDED_RADIUS = 60, MIN_CAVE_HEIGHT = 4, MAX_EMBED_DEPTH = 10 };

typedef struct {
    sc_block_set replaceable;
    int32_t search_range, min_radius_for_wind;
    sc_int_provider radius;
    sc_float_provider height_scale, bluntness[2], wind_speed; // the stalactite's bluntness is first
    float max_radius_per_height, min_bluntness_for_wind;
    bool is_bounded; // the wind cannot shift a block beyond MAX_RADIUS
} large_dripstone_config;

static const void *read_large_dripstone(sc_feature_loader *loader, const sc_doc *doc,
                                        const cJSON *json) {
    large_dripstone_config *made = SC_NEW_CONFIG(loader, large_dripstone_config);
    made->replaceable = sc_doc_has_change(doc, SC_CONFIGURED_SPELEOTHEMS)
                            ? sc_doc_blocks(loader, doc, json, "replaceable_blocks")
                            : sc_implied_blocks(loader, doc, "#dripstone_replaceable_blocks");
    made->is_bounded = sc_loader_has(loader, SC_BOUNDED_LARGE_DRIPSTONE);
    made->search_range = sc_doc_int_or(doc, json, "floor_to_ceiling_search_range", 1, 512, 30);
    made->radius = sc_doc_int_provider(
        loader->arena, doc, json, "column_radius", 1,
        sc_doc_has_change(doc, SC_BOUNDED_LARGE_DRIPSTONE) ? MAX_RADIUS : MAX_UNBOUNDED_RADIUS);
    made->height_scale = sc_doc_float_provider(doc, json, "height_scale");
    made->bluntness[0] = sc_doc_float_provider(doc, json, "stalactite_bluntness");
    made->bluntness[1] = sc_doc_float_provider(doc, json, "stalagmite_bluntness");
    made->wind_speed = sc_doc_float_provider(doc, json, "wind_speed");
    made->max_radius_per_height =
        (float)sc_doc_number_in(doc, json, "max_column_radius_to_cave_height_ratio", 0, 1);
    made->min_radius_for_wind = sc_doc_int(doc, json, "min_radius_for_wind", 0, 100);
    made->min_bluntness_for_wind =
        (float)sc_doc_number_in(doc, json, "min_bluntness_for_wind", 0, 5);
    for (int i = 0; i < 2; i++)
        if (made->bluntness[i].min < 0.1F || made->bluntness[i].max > 10)
            sc_doc_fail(doc, json, "a bluntness is not within 0.1 to 10");
    if (made->height_scale.min < 0 || made->height_scale.max > 20)
        sc_doc_fail(doc, json, "the height scale is not within 0 to 20");
    return made;
}

// The game's WindOffsetter. `x` and `z` are the shift for each block below `origin_y`.
typedef struct {
    int32_t origin_y, max_shift;
    double x, z;
} wind_offsetter;

// A stalactite or a stalagmite. `root` is the middle of its base.
typedef struct {
    sc_pos root;
    sc_direction toward;
    int32_t radius;
    double bluntness, scale;
} cone;

static sc_pos shifted_by_wind(const wind_offsetter *wind, sc_pos pos) {
    int32_t drop = wind->origin_y - pos.y, x = sc_floor(wind->x * drop),
            z = sc_floor(wind->z * drop);
    return sc_offset(pos, CLAMP(x, -wind->max_shift, wind->max_shift), 0,
                     CLAMP(z, -wind->max_shift, wind->max_shift));
}

// Newton's method, from above. The C library's cbrt may differ between platforms in the last bit.
static double cube_root(double value) {
    double root = value + 1, next = root;
    do {
        root = next;
        next = (2 * root + value / (root * root)) / 3;
    } while (next < root);
    return root;
}

// The height of the cone at a distance from its axis: the game's getDripstoneHeight. The profile
// 3/4 r^(4/3) - r^(2/3) - ln(r) / 3 falls to zero near r = 0.384, which is scaled to the radius. It
// is infinite at the axis, so the bluntness sets a least distance.
static int32_t height_at(const cone *self, double distance) {
    const double rim = 0.384;
    double part = sc_max(distance, self->bluntness) / self->radius * rim, root = cube_root(part);
    double profile = self->scale * (0.75 * (part * root) - root * root - sc_strict_log(part) / 3);
    return sc_to_int(sc_max(profile, 0) / rim * self->radius);
}

static bool is_open(const sc_worldgen_level *level, sc_pos pos) {
    sc_state state = sc_worldgen_get_block(level, pos);
    return sc_is_air_or_water(state) || sc_state_is(state, SC_BLOCK_LAVA);
}

// Whether the centre and a circle around it are all in rock. The circle is sampled every 6 blocks.
static bool is_embedded(const sc_worldgen_level *level, sc_pos centre, float radius) {
    float angle = 0;
    while (angle < 2 * SC_PI_FLOAT) {
        if (is_open(level, sc_offset(centre, (int32_t)(sc_cos(angle) * radius), 0,
                                     (int32_t)(sc_sin(angle) * radius))))
            return false;
        angle += 6.0F / radius;
    }
    return !is_open(level, centre);
}

// Moves the cone's base back into the rock until it is buried, and halves the radius whenever that
// fails. Returns false if it meets lava or the cone gets too thin.
static bool embed_base(const sc_worldgen_level *level, cone *self, const wind_offsetter *wind) {
    for (; self->radius > 1; self->radius /= 2) {
        int32_t height = height_at(self, 0);
        for (int32_t depth = 0; depth < MIN(height, MAX_EMBED_DEPTH); depth++) {
            sc_pos root = sc_step_by(self->root, self->toward, -depth);
            if (sc_worldgen_is(level, root, SC_BLOCK_LAVA))
                return false;
            if (is_embedded(level, shifted_by_wind(wind, root), (float)self->radius)) {
                self->root = root;
                return true;
            }
        }
    }
    return false;
}

// Fills the open blocks of one column of a cone. It stops where it enters stone again after open
// space, and a stalagmite also stops at the world's surface.
static void place_cone_column(sc_worldgen_level *level, const wind_offsetter *wind, sc_pos pos,
                              sc_direction toward, int32_t height) {
    int32_t end_y =
        toward == SC_UP ? sc_worldgen_height(level, SC_WORLD_SURFACE_WG, pos.x, pos.z) : INT32_MAX;
    for (bool has_emerged = false; height > 0 && pos.y < end_y;
         height--, pos = sc_step(pos, toward)) {
        sc_pos at = shifted_by_wind(wind, pos);
        if (is_open(level, at)) {
            has_emerged = true;
            sc_worldgen_set_block(level, at, SC_BLOCK_DRIPSTONE_BLOCK);
        } else if (has_emerged && sc_worldgen_tagged(level, at, SC_TAG_BASE_STONE_OVERWORLD)) {
            return;
        }
    }
}

// Places a cone column by column. One column in five is shortened by up to a fifth.
static void place_cone(sc_worldgen_level *level, const cone *self, const wind_offsetter *wind,
                       sc_random *random) {
    for (int32_t x = -self->radius; x <= self->radius; x++) {
        for (int32_t z = -self->radius; z <= self->radius; z++) {
            float distance = sqrtf((float)(x * x + z * z));
            int32_t height = distance > (float)self->radius ? 0 : height_at(self, distance);
            if (height > 0 && sc_random_float(random) < 0.2)
                height = (int32_t)((float)height * sc_random_between(random, 0.8F, 1.0F));
            place_cone_column(level, wind, sc_offset(self->root, x, 0, z), self->toward, height);
        }
    }
}

// Finds the ceiling or floor that the cone starts from. Returns false if it is of the wrong block.
static bool find_base(const sc_worldgen_level *level, const large_dripstone_config *self,
                      sc_pos origin, cone *from) {
    sc_pos rock = sc_scan_column(level, origin, sc_opposite(from->toward), self->search_range,
                                 sc_is_air_or_water);
    sc_state state = sc_worldgen_get_block(level, rock);
    from->root = sc_step(rock, from->toward);
    return sc_state_is(state, SC_BLOCK_DRIPSTONE_BLOCK) || sc_state_is(state, SC_BLOCK_LAVA) ||
           sc_block_set_contains(&self->replaceable, state);
}

static bool place_large_dripstone(sc_worldgen_level *level, const void *config, sc_random *random,
                                  sc_pos origin) {
    const large_dripstone_config *self = config;
    cone cones[2] = {{.toward = SC_DOWN}, {.toward = SC_UP}};
    if (!sc_is_air_or_water(sc_worldgen_get_block(level, origin)) ||
        !find_base(level, self, origin, &cones[0]) || !find_base(level, self, origin, &cones[1]))
        return false;
    int32_t cave_height = cones[0].root.y - cones[1].root.y + 1;
    if (cave_height < MIN_CAVE_HEIGHT)
        return false;
    int32_t widest = (int32_t)((float)cave_height * self->max_radius_per_height);
    int32_t radius = sc_random_inclusive(random, self->radius.min,
                                         CLAMP(widest, self->radius.min, self->radius.max));
    bool is_windy = radius >= self->min_radius_for_wind;
    for (int i = 0; i < 2; i++) {
        cones[i].radius = radius;
        cones[i].bluntness = sc_draw_float(&self->bluntness[i], random);
        cones[i].scale = sc_draw_float(&self->height_scale, random);
        is_windy &= cones[i].bluntness >= self->min_bluntness_for_wind;
    }
    wind_offsetter wind = {0};
    if (is_windy) {
        float speed = sc_draw_float(&self->wind_speed, random),
              angle = sc_random_between(random, 0, SC_PI_FLOAT);
        wind = (wind_offsetter){origin.y, self->is_bounded ? MAX_RADIUS - radius : INT32_MAX,
                                sc_cos(angle) * speed, sc_sin(angle) * speed};
    }
    bool hangs = embed_base(level, &cones[0], &wind), stands = embed_base(level, &cones[1], &wind);
    if (hangs)
        place_cone(level, &cones[0], &wind, random);
    if (stands)
        place_cone(level, &cones[1], &wind, random);
    return true;
}

const sc_feature_type sc_large_dripstone_feature_types[] = {
    {"large_dripstone", read_large_dripstone, place_large_dripstone}, {0}};
