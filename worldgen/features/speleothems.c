// Speleothems: pointed dripstone and sulfur spikes, singly and in clusters. One that hangs from the
// ceiling is a stalactite, and one that stands on the floor is a stalagmite.
#include "worldgen/features/types.h"

// The values of the block state properties `thickness` and `vertical_direction`.
enum { MERGED_TIP, TIP, FRUSTUM, MIDDLE, BASE };
enum { POINTS_UP, POINTS_DOWN };

// The blocks of one kind of speleothem, such as dripstone block and pointed dripstone, and the rock
// that its base may replace.
typedef struct {
    sc_block base, pointed;
    sc_block_set replaceable;
} speleothem_blocks;

// Returns the name of a field in the document's format.
static const char *renamed(const sc_doc *doc, const char *older, const char *newer) {
    return sc_doc_has_change(doc, SC_CONFIGURED_SPELEOTHEMS) ? newer : older;
}

static speleothem_blocks read_speleothem_blocks(sc_feature_loader *loader, const sc_doc *doc,
                                                const cJSON *json) {
    if (!sc_doc_has_change(doc, SC_CONFIGURED_SPELEOTHEMS))
        return (speleothem_blocks){SC_BLOCK_DRIPSTONE_BLOCK, SC_BLOCK_POINTED_DRIPSTONE,
                                   sc_implied_blocks(loader, doc, "#dripstone_replaceable_blocks")};
    speleothem_blocks made = {.base = sc_state_block[sc_doc_state(doc, json, "base_block")]};
    made.pointed = sc_state_block[sc_doc_state(doc, json, "pointed_block")];
    made.replaceable = sc_doc_blocks(loader, doc, json, "replaceable_blocks");
    return made;
}

static bool can_support(const sc_worldgen_level *level, const speleothem_blocks *kind, sc_pos pos) {
    sc_state state = sc_worldgen_get_block(level, pos);
    return sc_state_is(state, kind->base) || sc_block_set_contains(&kind->replaceable, state);
}

// Turns the block into the base block if it is replaceable, and returns whether it was.
static bool replace_with_base(sc_worldgen_level *level, const speleothem_blocks *kind, sc_pos pos) {
    if (!sc_block_set_contains(&kind->replaceable, sc_worldgen_get_block(level, pos)))
        return false;
    sc_worldgen_set_block(level, pos, kind->base);
    return true;
}

// The thickness of block number `out`, counted from 1 at the root.
static int thickness_at(int32_t out, int32_t length, int tip) {
    if (out == length)
        return tip;
    if (out == length - 1)
        return FRUSTUM;
    return out == 1 ? BASE : MIDDLE;
}

// Places `length` pointed blocks out from `root`, if that block can support them.
static void place_pointed_blocks(sc_worldgen_level *level, const speleothem_blocks *kind,
                                 sc_pos root, sc_direction toward, int32_t length, int tip) {
    if (!can_support(level, kind, root))
        return;
    sc_state state = sc_state_with(sc_default_state(kind->pointed), SC_PROPERTY_VERTICAL_DIRECTION,
                                   toward == SC_UP ? POINTS_UP : POINTS_DOWN);
    for (int32_t out = 1; out <= length; out++) {
        sc_pos pos = sc_step_by(root, toward, out);
        int thickness = thickness_at(out, length, tip);
        sc_worldgen_set_state(
            level, pos,
            sc_state_with_flag(sc_state_with(state, SC_PROPERTY_THICKNESS, thickness),
                               SC_PROPERTY_WATERLOGGED,
                               sc_holds_water(sc_worldgen_get_block(level, pos))));
    }
}

enum { SPREAD_STEPS = 3 };

typedef struct {
    speleothem_blocks kind;
    float taller_chance, spread_chances[SPREAD_STEPS];
} speleothem_config;

static const void *read_speleothem(sc_feature_loader *loader, const sc_doc *doc,
                                   const cJSON *json) {
    static const char *const keys[SPREAD_STEPS] = {
        "chance_of_directional_spread", "chance_of_spread_radius2", "chance_of_spread_radius3"};
    speleothem_config *made = SC_NEW_CONFIG(loader, speleothem_config);
    made->kind = read_speleothem_blocks(loader, doc, json);
    made->taller_chance = (float)sc_doc_number_or(
        doc, json, renamed(doc, "chance_of_taller_dripstone", "chance_of_taller_generation"), 0, 1,
        0.2);
    for (int i = 0; i < SPREAD_STEPS; i++)
        made->spread_chances[i] = (float)sc_doc_number_or(doc, json, keys[i], 0, 1, i ? 0.5 : 0.7);
    return made;
}

// speleothem: one or two pointed blocks, on a small patch of the base block. The patch spreads a
// step to each side, and from there up to two more steps in random directions.
static bool place_speleothem(sc_worldgen_level *level, const void *config, sc_random *random,
                             sc_pos origin) {
    const speleothem_config *self = config;
    bool can_hang = can_support(level, &self->kind, sc_above(origin)),
         can_stand = can_support(level, &self->kind, sc_below(origin));
    if (!can_hang && !can_stand)
        return false;
    sc_direction toward = can_hang && (!can_stand || sc_random_bool(random)) ? SC_DOWN : SC_UP;
    sc_pos root = sc_step(origin, sc_opposite(toward));
    replace_with_base(level, &self->kind, root);
    SC_EACH_HORIZONTAL (side) {
        sc_pos pos = root;
        for (int i = 0; i < SPREAD_STEPS && sc_random_float(random) <= self->spread_chances[i];
             i++) {
            pos = sc_step(pos, i == 0 ? side : sc_draw_direction(random));
            replace_with_base(level, &self->kind, pos);
        }
    }
    bool is_tall = sc_random_float(random) < self->taller_chance &&
                   sc_is_air_or_water(sc_worldgen_beside(level, origin, toward));
    place_pointed_blocks(level, &self->kind, root, toward, is_tall ? 2 : 1, TIP);
    return true;
}

typedef struct {
    speleothem_blocks kind;
    sc_int_provider height, radius, thickness;
    sc_float_provider density, wetness;
    int32_t search_range, max_height_difference, deviation, edge_width, bias_radius;
    float edge_chance;
} cluster_config;

static const void *read_cluster(sc_feature_loader *loader, const sc_doc *doc, const cJSON *json) {
    sc_arena *arena = loader->arena;
    cluster_config *made = SC_NEW_CONFIG(loader, cluster_config);
    made->kind = read_speleothem_blocks(loader, doc, json);
    made->height = sc_doc_int_provider(arena, doc, json, "height", 1, 128);
    made->radius = sc_doc_int_provider(arena, doc, json, "radius", 1, 128);
    made->thickness = sc_doc_int_provider(
        arena, doc, json,
        renamed(doc, "dripstone_block_layer_thickness", "speleothem_block_layer_thickness"), 0,
        128);
    made->density = sc_doc_float_provider(doc, json, "density");
    made->wetness = sc_doc_float_provider(doc, json, "wetness");
    made->search_range = sc_doc_int(doc, json, "floor_to_ceiling_search_range", 1, 512);
    made->max_height_difference =
        sc_doc_int(doc, json, "max_stalagmite_stalactite_height_diff", 0, 64);
    made->deviation = sc_doc_int(doc, json, "height_deviation", 1, 64);
    made->edge_width =
        sc_doc_int(doc, json,
                   renamed(doc, "max_distance_from_edge_affecting_chance_of_dripstone_column",
                           "max_distance_from_edge_affecting_chance_of_speleothem"),
                   1, 64);
    made->bias_radius =
        sc_doc_int(doc, json, "max_distance_from_center_affecting_height_bias", 1, 64);
    made->edge_chance =
        sc_doc_chance(doc, json,
                      renamed(doc, "chance_of_dripstone_column_at_max_distance_from_center",
                              "chance_of_speleothem_at_max_distance_from_center"));
    return made;
}

// One cluster while it is being placed, with the values that are drawn once for all its columns.
typedef struct {
    sc_worldgen_level *level;
    const cluster_config *config;
    sc_random *random;
    sc_pos origin;
    int32_t height;
    float wetness, density;
} cluster;

// The ceiling or the floor of one column, and the length of the speleothem on it.
typedef struct {
    sc_pos pos;
    bool is_found;
    int32_t length;
} surface;

static surface find_surface(const cluster *self, sc_pos from, sc_direction toward) {
    sc_pos pos =
        sc_scan_column(self->level, from, toward, self->config->search_range, sc_is_air_or_water);
    return (surface){pos, !sc_is_air_or_water(sc_worldgen_get_block(self->level, pos)), 0};
}

// A block of the floor can become water if none is above it, and stone or water is on its other
// sides.
static bool can_hold_pool(const cluster *self, sc_pos pos) {
    const speleothem_blocks *kind = &self->config->kind;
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

// Decides whether a speleothem starts from the surface. If so, it turns the rock there into a layer
// of the base block.
static bool try_base_layer(const cluster *self, surface from, sc_direction inward, double chance) {
    if (sc_random_double(self->random) >= chance || !from.is_found ||
        sc_worldgen_is(self->level, from.pos, SC_BLOCK_LAVA))
        return false;
    int32_t thickness = sc_draw_int(&self->config->thickness, self->random), done = 0;
    while (done < thickness &&
           replace_with_base(self->level, &self->config->kind, sc_step_by(from.pos, inward, done)))
        done++;
    return true;
}

// Draws a length from a normal distribution whose mean falls from half of `max_length` at the
// cluster's centre to 0 at `bias_radius`.
static int32_t draw_length(const cluster *self, sc_pos column, int32_t max_length) {
    if (sc_random_float(self->random) > self->density)
        return 0;
    sc_float_provider lengths = {.kind = SC_FLOAT_CLAMPED_NORMAL,
                                 .max = (float)max_length,
                                 .mean = (float)sc_clamped_map(sc_manhattan(column, self->origin),
                                                               0, self->config->bias_radius,
                                                               max_length / 2.0, 0),
                                 .deviation = (float)self->config->deviation};
    return sc_to_int(sc_draw_float(&lengths, self->random));
}

// Where a stalactite and a stalagmite would overlap, they meet at a height drawn from the overlap.
static void resolve_overlap(sc_random *random, surface *ceiling, surface *floor) {
    int32_t bottom = ceiling->pos.y - ceiling->length, top = floor->pos.y + floor->length;
    if (bottom > top)
        return;
    bottom = sc_random_inclusive(random, MAX(bottom, floor->pos.y + 1),
                                 MIN(top, ceiling->pos.y - 1) + 1);
    ceiling->length = ceiling->pos.y - bottom;
    floor->length = bottom - 1 - floor->pos.y;
}

// Places one column of a cluster: perhaps a pool, then a stalactite and a stalagmite, each with
// probability `chance`. Under a ceiling, the stalagmite's length follows the stalactite's.
static void place_cluster_column(const cluster *self, sc_pos column, double chance) {
    const cluster_config *config = self->config;
    if (!sc_is_air_or_water(sc_worldgen_get_block(self->level, column)))
        return;
    surface ceiling = find_surface(self, column, SC_UP),
            floor = find_surface(self, column, SC_DOWN);
    if (!ceiling.is_found && !floor.is_found)
        return;
    if (sc_random_float(self->random) < self->wetness && floor.is_found &&
        can_hold_pool(self, floor.pos)) {
        sc_worldgen_set_block(self->level, floor.pos, SC_BLOCK_WATER);
        floor.pos.y--;
    }
    int32_t gap = ceiling.pos.y - floor.pos.y;
    if (try_base_layer(self, ceiling, SC_UP, chance))
        ceiling.length =
            draw_length(self, column, floor.is_found ? MIN(self->height, gap) : self->height);
    if (try_base_layer(self, floor, SC_DOWN, chance))
        floor.length =
            ceiling.is_found
                ? ceiling.length + sc_random_inclusive(self->random, -config->max_height_difference,
                                                       config->max_height_difference)
                : draw_length(self, column, self->height);
    floor.length = MAX(floor.length, 0);
    if (ceiling.is_found && floor.is_found)
        resolve_overlap(self->random, &ceiling, &floor);
    bool merges = sc_random_bool(self->random) && ceiling.length > 0 && floor.length > 0 &&
                  ceiling.length + floor.length == gap - 1;
    place_pointed_blocks(self->level, &config->kind, ceiling.pos, SC_DOWN, ceiling.length,
                         merges ? MERGED_TIP : TIP);
    place_pointed_blocks(self->level, &config->kind, floor.pos, SC_UP, floor.length,
                         merges ? MERGED_TIP : TIP);
}

// speleothem_cluster: a rectangle of columns, whose chance of a speleothem falls toward the edge.
static bool place_cluster(sc_worldgen_level *level, const void *any_config, sc_random *random,
                          sc_pos origin) {
    const cluster_config *config = any_config;
    if (!sc_is_air_or_water(sc_worldgen_get_block(level, origin)))
        return false;
    cluster self = {.level = level, .config = config, .random = random, .origin = origin};
    self.height = sc_draw_int(&config->height, random);
    self.wetness = sc_draw_float(&config->wetness, random);
    self.density = sc_draw_float(&config->density, random);
    int32_t x_radius = sc_draw_int(&config->radius, random),
            z_radius = sc_draw_int(&config->radius, random);
    for (int32_t x = -x_radius; x <= x_radius; x++) {
        for (int32_t z = -z_radius; z <= z_radius; z++) {
            float inward =
                (float)MIN(x_radius - ABS(x), z_radius - ABS(z)) / (float)config->edge_width;
            float chance =
                inward > 1 ? 1 : config->edge_chance + inward * (1 - config->edge_chance);
            place_cluster_column(&self, sc_offset(origin, x, 0, z), chance);
        }
    }
    return true;
}

const sc_feature_type sc_speleothem_feature_types[] = {
    {"speleothem", read_speleothem, place_speleothem},
    {"speleothem_cluster", read_cluster, place_cluster},
    {"pointed_dripstone", read_speleothem, place_speleothem},
    {"dripstone_cluster", read_cluster, place_cluster},
    {0},
};
