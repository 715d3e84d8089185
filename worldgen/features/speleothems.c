// Pointed dripstone and its like, singly and in clusters.
#include "worldgen/features/types.h"

// The values of `thickness` and of `vertical_direction`.
enum { MERGED_TIP, TIP, FRUSTUM, MIDDLE, BASE };
enum { POINTS_UP, POINTS_DOWN };

typedef struct {
    sc_block base, pointed;
    sc_block_set replaceable;
} stone;

static stone read_stone(sc_feature_loader *loader, const sc_doc *doc, const cJSON *json) {
    stone made = {.base = sc_state_block[sc_doc_state(doc, json, "base_block")]};
    made.pointed = sc_state_block[sc_doc_state(doc, json, "pointed_block")];
    made.replaceable = sc_doc_blocks(loader, doc, json, "replaceable_blocks");
    return made;
}

static bool bears(const sc_worldgen_level *level, const stone *kind, sc_pos pos) {
    sc_state state = sc_worldgen_get_block(level, pos);
    return sc_state_is(state, kind->base) || sc_block_set_holds(&kind->replaceable, state);
}

static bool coat(sc_worldgen_level *level, const stone *kind, sc_pos pos) {
    if (!sc_block_set_holds(&kind->replaceable, sc_worldgen_get_block(level, pos)))
        return false;
    sc_worldgen_set_block(level, pos, kind->base);
    return true;
}

static void grow(sc_worldgen_level *level, const stone *kind, sc_pos root, sc_direction toward,
                 int32_t length, int tip) {
    if (!bears(level, kind, root))
        return;
    sc_state state = sc_state_with(sc_default_state(kind->pointed), SC_PROPERTY_VERTICAL_DIRECTION,
                                   toward == SC_UP ? POINTS_UP : POINTS_DOWN);
    for (int32_t out = 1; out <= length; out++) {
        sc_pos pos = sc_step_by(root, toward, out);
        int thickness = out == length       ? tip
                        : out == length - 1 ? FRUSTUM
                        : out == 1          ? BASE
                                            : MIDDLE;
        sc_worldgen_set_state(
            level, pos,
            sc_state_with_flag(sc_state_with(state, SC_PROPERTY_THICKNESS, thickness),
                               SC_PROPERTY_WATERLOGGED,
                               sc_holds_water(sc_worldgen_get_block(level, pos))));
    }
}

enum { SPREAD_STEPS = 3 };

typedef struct {
    stone kind;
    float taller_chance, spread_chances[SPREAD_STEPS];
} single;

static const void *read_single(sc_feature_loader *loader, const sc_doc *doc, const cJSON *json) {
    static const char *const keys[SPREAD_STEPS] = {
        "chance_of_directional_spread", "chance_of_spread_radius2", "chance_of_spread_radius3"};
    single *made = SC_NEW_SETTINGS(loader, single);
    made->kind = read_stone(loader, doc, json);
    made->taller_chance =
        (float)sc_doc_number_or(doc, json, "chance_of_taller_generation", 0, 1, 0.2);
    for (int i = 0; i < SPREAD_STEPS; i++)
        made->spread_chances[i] = (float)sc_doc_number_or(doc, json, keys[i], 0, 1, i ? 0.5 : 0.7);
    return made;
}

static bool place_single(sc_worldgen_level *level, const void *settings, sc_random *random,
                         sc_pos origin) {
    const single *self = settings;
    bool can_hang = bears(level, &self->kind, sc_above(origin)),
         can_stand = bears(level, &self->kind, sc_below(origin));
    if (!can_hang && !can_stand)
        return false;
    sc_direction toward = can_hang && (!can_stand || sc_random_bool(random)) ? SC_DOWN : SC_UP;
    sc_pos root = sc_step(origin, sc_opposite(toward));
    coat(level, &self->kind, root);
    SC_EACH_HORIZONTAL (side) {
        sc_pos pos = root;
        for (int i = 0; i < SPREAD_STEPS && sc_random_float(random) <= self->spread_chances[i];
             i++) {
            pos = sc_step(pos, i == 0 ? side : sc_draw_direction(random));
            coat(level, &self->kind, pos);
        }
    }
    bool is_tall = sc_random_float(random) < self->taller_chance &&
                   sc_is_air_or_water(sc_worldgen_beside(level, origin, toward));
    grow(level, &self->kind, root, toward, is_tall ? 2 : 1, TIP);
    return true;
}

typedef struct {
    stone kind;
    sc_int_provider height, radius, thickness;
    sc_float_provider density, wetness;
    int32_t search_range, most_difference, deviation, edge_width, bias_radius;
    float edge_chance;
} cluster;

static const void *read_cluster(sc_feature_loader *loader, const sc_doc *doc, const cJSON *json) {
    sc_arena *arena = loader->arena;
    cluster *made = SC_NEW_SETTINGS(loader, cluster);
    made->kind = read_stone(loader, doc, json);
    made->height = sc_doc_int_provider(arena, doc, json, "height", 1, 128);
    made->radius = sc_doc_int_provider(arena, doc, json, "radius", 1, 128);
    made->thickness =
        sc_doc_int_provider(arena, doc, json, "speleothem_block_layer_thickness", 0, 128);
    made->density = sc_doc_float_provider(doc, json, "density");
    made->wetness = sc_doc_float_provider(doc, json, "wetness");
    made->search_range = sc_doc_int(doc, json, "floor_to_ceiling_search_range", 1, 512);
    made->most_difference = sc_doc_int(doc, json, "max_stalagmite_stalactite_height_diff", 0, 64);
    made->deviation = sc_doc_int(doc, json, "height_deviation", 1, 64);
    made->edge_width =
        sc_doc_int(doc, json, "max_distance_from_edge_affecting_chance_of_speleothem", 1, 64);
    made->bias_radius =
        sc_doc_int(doc, json, "max_distance_from_center_affecting_height_bias", 1, 64);
    made->edge_chance =
        sc_doc_chance(doc, json, "chance_of_speleothem_at_max_distance_from_center");
    return made;
}

// One cluster as it grows.
typedef struct {
    sc_worldgen_level *level;
    const cluster *settings;
    sc_random *random;
    sc_pos origin;
    int32_t height;
    float wetness, density;
} growth;

// The ceiling or the floor of one column, and what grows from it.
typedef struct {
    sc_pos pos;
    bool is_found;
    int32_t length;
} face;

static face find_face(const growth *self, sc_pos from, sc_direction toward) {
    sc_pos pos =
        sc_scan_column(self->level, from, toward, self->settings->search_range, sc_is_air_or_water);
    return (face){pos, !sc_is_air_or_water(sc_worldgen_get_block(self->level, pos)), 0};
}

static bool can_hold_pool(const growth *self, sc_pos pos) {
    const stone *kind = &self->settings->kind;
    if (sc_worldgen_is(self->level, pos, kind->base) ||
        sc_worldgen_is(self->level, pos, kind->pointed))
        return false;
    SC_EACH_SIDE (side) {
        sc_state near = sc_worldgen_beside(self->level, pos, side);
        if (side == SC_UP ? sc_holds_water(near)
                          : !sc_holds_water(near) &&
                                !sc_tagged(&self->level->view, SC_TAG_BASE_STONE_OVERWORLD, near))
            return false;
    }
    return true;
}

// Decides whether anything grows from the face, and if so coats it.
static bool prepare(const growth *self, face from, sc_direction inward, double chance) {
    if (sc_random_double(self->random) >= chance || !from.is_found ||
        sc_worldgen_is(self->level, from.pos, SC_BLOCK_LAVA))
        return false;
    int32_t thickness = sc_draw_int(&self->settings->thickness, self->random), done = 0;
    while (done < thickness &&
           coat(self->level, &self->settings->kind, sc_step_by(from.pos, inward, done)))
        done++;
    return true;
}

static int32_t draw_length(const growth *self, sc_pos column, int32_t most) {
    if (sc_random_float(self->random) > self->density)
        return 0;
    sc_float_provider lengths = {.kind = SC_FLOAT_CLAMPED_NORMAL,
                                 .max = (float)most,
                                 .mean = (float)sc_clamped_map(sc_manhattan(column, self->origin),
                                                               0, self->settings->bias_radius,
                                                               most / 2.0, 0),
                                 .deviation = (float)self->settings->deviation};
    return sc_to_int(sc_draw_float(&lengths, self->random));
}

// Where the two would overlap, they meet at a height drawn from the overlap.
static void part(sc_random *random, face *ceiling, face *floor) {
    int32_t bottom = ceiling->pos.y - ceiling->length, top = floor->pos.y + floor->length;
    if (bottom > top)
        return;
    bottom = sc_random_inclusive(random, MAX(bottom, floor->pos.y + 1),
                                 MIN(top, ceiling->pos.y - 1) + 1);
    ceiling->length = ceiling->pos.y - bottom;
    floor->length = bottom - 1 - floor->pos.y;
}

static void grow_column(const growth *self, sc_pos column, double chance) {
    const cluster *settings = self->settings;
    if (!sc_is_air_or_water(sc_worldgen_get_block(self->level, column)))
        return;
    face ceiling = find_face(self, column, SC_UP), floor = find_face(self, column, SC_DOWN);
    if (!ceiling.is_found && !floor.is_found)
        return;
    if (sc_random_float(self->random) < self->wetness && floor.is_found &&
        can_hold_pool(self, floor.pos)) {
        sc_worldgen_set_block(self->level, floor.pos, SC_BLOCK_WATER);
        floor.pos.y--;
    }
    int32_t gap = ceiling.pos.y - floor.pos.y;
    if (prepare(self, ceiling, SC_UP, chance))
        ceiling.length =
            draw_length(self, column, floor.is_found ? MIN(self->height, gap) : self->height);
    if (prepare(self, floor, SC_DOWN, chance))
        floor.length =
            ceiling.is_found
                ? ceiling.length + sc_random_inclusive(self->random, -settings->most_difference,
                                                       settings->most_difference)
                : draw_length(self, column, self->height);
    floor.length = MAX(floor.length, 0);
    if (ceiling.is_found && floor.is_found)
        part(self->random, &ceiling, &floor);
    bool merges = sc_random_bool(self->random) && ceiling.length > 0 && floor.length > 0 &&
                  ceiling.length + floor.length == gap - 1;
    grow(self->level, &settings->kind, ceiling.pos, SC_DOWN, ceiling.length,
         merges ? MERGED_TIP : TIP);
    grow(self->level, &settings->kind, floor.pos, SC_UP, floor.length, merges ? MERGED_TIP : TIP);
}

static bool place_cluster(sc_worldgen_level *level, const void *given, sc_random *random,
                          sc_pos origin) {
    const cluster *settings = given;
    if (!sc_is_air_or_water(sc_worldgen_get_block(level, origin)))
        return false;
    growth self = {.level = level, .settings = settings, .random = random, .origin = origin};
    self.height = sc_draw_int(&settings->height, random);
    self.wetness = sc_draw_float(&settings->wetness, random);
    self.density = sc_draw_float(&settings->density, random);
    int32_t x_radius = sc_draw_int(&settings->radius, random),
            z_radius = sc_draw_int(&settings->radius, random);
    for (int32_t x = -x_radius; x <= x_radius; x++) {
        for (int32_t z = -z_radius; z <= z_radius; z++) {
            float inward =
                (float)MIN(x_radius - ABS(x), z_radius - ABS(z)) / (float)settings->edge_width;
            grow_column(&self, sc_offset(origin, x, 0, z),
                        inward > 1 ? 1
                                   : settings->edge_chance + inward * (1 - settings->edge_chance));
        }
    }
    return true;
}

const sc_feature_type sc_speleothem_feature_types[] = {
    {"speleothem", read_single, place_single},
    {"speleothem_cluster", read_cluster, place_cluster},
    {0},
};
