// Features of fluids: lakes, springs, and the magma blocks under water.
#include "sim/data/game/pack_changes.h"
#include "sim/data/identifier.h"
#include "sim/data/light_traits.h"
#include "worldgen/features/types.h"

// A lake is drawn in a box of 16 by 8 by 16. The lowest LAKE_DEPTH layers get fluid, and those
// above get air.
enum { LAKE_SIDE = 16, LAKE_HEIGHT = 8, LAKE_DEPTH = 4 };

typedef struct {
    const sc_state_provider *fluid, *barrier;
    const sc_block_predicate *allows_lake, *takes_fluid, *takes_barrier;
    sc_pos corner; // relative to the origin
} lake_config;

// The shape of a lake, with a bit for each y of each column. `border` has the blocks that are
// outside the lake and share a face with it.
typedef struct {
    uint8_t inside[LAKE_SIDE][LAKE_SIDE], border[LAKE_SIDE][LAKE_SIDE];
} basin;

// Visits the set bits in the game's order: x outermost, then z, with y fastest.
#define EACH_BASIN_CELL(cell, columns)                                                             \
    for (sc_pos cell = {0, 0, 0}; cell.x < LAKE_SIDE; cell = next_cell(cell))                      \
        if ((columns)[cell.x][cell.z] >> cell.y & 1)

static sc_pos next_cell(sc_pos cell) {
    if (cell.y + 1 < LAKE_HEIGHT)
        return sc_above(cell);
    return cell.z + 1 < LAKE_SIDE ? (sc_pos){cell.x, 0, cell.z + 1} : (sc_pos){cell.x + 1, 0, 0};
}

static const void *read_lake(sc_feature_loader *loader, const sc_doc *doc, const cJSON *json) {
    lake_config *made = SC_NEW_CONFIG(loader, lake_config);
    int32_t shift = sc_loader_has(loader, SC_CENTRED_LAKES) ? -LAKE_SIDE / 2 : 0;
    made->corner = (sc_pos){shift, -LAKE_DEPTH, shift};
    made->fluid = sc_doc_state_provider(loader, doc, json, "fluid");
    made->barrier = sc_doc_state_provider(loader, doc, json, "barrier");
    made->allows_lake =
        sc_doc_predicate_since(loader, doc, json, "can_place_feature", SC_CONFIGURED_LAKES, "!");
    made->takes_fluid = sc_doc_predicate_since(loader, doc, json, "can_replace_with_air_or_fluid",
                                               SC_CONFIGURED_LAKES, "!#features_cannot_replace");
    made->takes_barrier =
        sc_doc_predicate_since(loader, doc, json, "can_replace_with_barrier", SC_CONFIGURED_LAKES,
                               "!#lava_pool_stone_cannot_replace");
    return made;
}

// The squared distance from the centre along one axis, measured in radii.
static double squared_radii(int32_t at, double centre, double diameter) {
    double away = (at - centre) / (diameter / 2.0);
    return away * away;
}

// Adds one ellipsoid of random size and position, which stays clear of the box's sides.
static void add_ellipsoid(basin *shape, sc_random *random) {
    double width = sc_random_double(random) * 6.0 + 3.0,
           height = sc_random_double(random) * 4.0 + 2.0,
           length = sc_random_double(random) * 6.0 + 3.0;
    double mid_x = sc_random_double(random) * (16.0 - width - 2.0) + 1.0 + width / 2.0,
           mid_y = sc_random_double(random) * (8.0 - height - 4.0) + 2.0 + height / 2.0,
           mid_z = sc_random_double(random) * (16.0 - length - 2.0) + 1.0 + length / 2.0;
    for (int32_t x = 1; x < LAKE_SIDE - 1; x++) {
        for (int32_t y = 1; y < LAKE_HEIGHT - 1; y++) {
            double across = squared_radii(x, mid_x, width) + squared_radii(y, mid_y, height);
            for (int32_t z = 1; across < 1 && z < LAKE_SIDE - 1; z++)
                shape->inside[x][z] |=
                    (uint8_t)((across + squared_radii(z, mid_z, length) < 1) << y);
        }
    }
}

// A lake is the union of four to seven ellipsoids.
static basin draw_basin(sc_random *random) {
    basin shape = {0};
    for (int32_t left = sc_random_below(random, 4) + 4; left > 0; left--)
        add_ellipsoid(&shape, random);
    for (int32_t x = 0; x < LAKE_SIDE; x++) {
        for (int32_t z = 0; z < LAKE_SIDE; z++) {
            // The outermost columns are empty, so wrapping round at the box's sides adds nothing.
            unsigned own = shape.inside[x][z],
                     near = own << 1 | own >> 1 | shape.inside[(x + 1) & 15][z] |
                            shape.inside[(x + 15) & 15][z] | shape.inside[x][(z + 1) & 15] |
                            shape.inside[x][(z + 15) & 15];
            shape.border[x][z] = (uint8_t)(near & ~own);
        }
    }
    return shape;
}

// A lake is refused if its fluid could leak out below the surface, or another could flow in above
// it.
static bool can_hold_lake(sc_worldgen_level *level, const lake_config *self, const basin *shape,
                          sc_pos corner, sc_state fluid) {
    EACH_BASIN_CELL (cell, shape->border) {
        sc_pos pos = sc_pos_add(corner, cell);
        sc_state state = sc_worldgen_get_block(level, pos);
        bool leaks = cell.y < LAKE_DEPTH ? !sc_state_has(state, SC_IS_SOLID) && state != fluid
                                         : sc_family_of(state) == SC_FAMILY_LIQUID ||
                                               sc_state_is(state, SC_BLOCK_BUBBLE_COLUMN);
        if (leaks || !sc_block_predicate_holds(level, self->allows_lake, pos))
            return false;
    }
    return true;
}

// Fills the lake with fluid, and clears the space above it.
static void fill_lake(sc_worldgen_level *level, const lake_config *self, const basin *shape,
                      sc_pos corner, sc_state fluid) {
    EACH_BASIN_CELL (cell, shape->inside) {
        sc_pos pos = sc_pos_add(corner, cell);
        if (!sc_block_predicate_holds(level, self->takes_fluid, pos))
            continue;
        sc_worldgen_set_state(level, pos,
                              cell.y < LAKE_DEPTH ? fluid : sc_default_state(SC_BLOCK_CAVE_AIR));
        if (cell.y >= LAKE_DEPTH) {
            sc_worldgen_tick_block(level, pos, SC_BLOCK_CAVE_AIR, 0);
            sc_worldgen_mark_above_for_post_processing(level, pos);
        }
    }
}

// Turns solid blocks of the border into the barrier block: all of them below the surface, and half
// above it.
static void place_barrier(sc_worldgen_level *level, const lake_config *self, const basin *shape,
                          sc_pos corner, sc_random *random) {
    sc_state barrier = sc_draw_state(level, self->barrier, random, corner);
    if (sc_state_has(barrier, SC_IS_AIR))
        return;
    EACH_BASIN_CELL (cell, shape->border) {
        sc_pos pos = sc_pos_add(corner, cell);
        if ((cell.y < LAKE_DEPTH || sc_random_below(random, 2) != 0) &&
            sc_state_has(sc_worldgen_get_block(level, pos), SC_IS_SOLID) &&
            sc_block_predicate_holds(level, self->takes_barrier, pos)) {
            sc_worldgen_set_state(level, pos, barrier);
            sc_worldgen_mark_above_for_post_processing(level, pos);
        }
    }
}

// lake (LakeFeature).
static bool place_lake(sc_worldgen_level *level, const void *config, sc_random *random,
                       sc_pos origin) {
    const lake_config *self = config;
    if (origin.y <= level->min_y + LAKE_DEPTH)
        return false;
    sc_pos corner = sc_pos_add(origin, self->corner);
    basin shape = draw_basin(random);
    sc_state fluid = sc_draw_state(level, self->fluid, random, corner);
    if (!can_hold_lake(level, self, &shape, corner, fluid))
        return false;
    fill_lake(level, self, &shape, corner, fluid);
    place_barrier(level, self, &shape, corner, random);
    // In a cold biome, freeze water in the layer just above the lake's fluid, which is where the
    // game looks.
    for (int32_t i = 0; sc_holds_water(fluid) && i < LAKE_SIDE * LAKE_SIDE; i++) {
        sc_pos pos = sc_offset(corner, i / LAKE_SIDE, LAKE_DEPTH, i % LAKE_SIDE);
        if (sc_worldgen_get_block(level, pos) == sc_default_state(SC_BLOCK_WATER) &&
            sc_worldgen_is_cold(level, sc_worldgen_biome(level, pos), pos) &&
            sc_block_predicate_holds(level, self->takes_fluid, pos))
            sc_worldgen_set_block(level, pos, SC_BLOCK_ICE);
    }
    return true;
}

typedef struct {
    sc_state state;
    sc_block_set rocks;
    bool needs_floor;
    int32_t rock_count, hole_count;
} spring_config;

// Reads a fluid state, and returns the block that holds it. A flowing block's `level` is 8 less the
// fluid's amount, plus 8 if it is falling.
static sc_state read_fluid(const sc_doc *doc, const cJSON *json) {
    static const char *const names[] = {"flowing_water", "water", "flowing_lava", "lava", "empty"};
    bool is_by_id = sc_doc_has_change(doc, SC_STATES_BY_ID);
    const char *key = is_by_id ? "id" : "Name";
    int type = sc_doc_choice(doc, json, is_by_id && cJSON_IsString(json) ? NULL : key, "fluid",
                             names, G_N_ELEMENTS(names));
    if (type == SC_FLUID_TYPES)
        return SC_AIR;
    sc_state state = sc_default_state(type < SC_FLOWING_LAVA ? SC_BLOCK_WATER : SC_BLOCK_LAVA);
    if (type == SC_STILL_WATER || type == SC_STILL_LAVA)
        return state;
    const cJSON *properties = sc_json_get(json, is_by_id ? "properties" : "Properties");
    const char *level = cJSON_GetStringValue(sc_json_get(properties, "level")),
               *falling = cJSON_GetStringValue(sc_json_get(properties, "falling"));
    int amount = level ? CLAMP(g_ascii_digit_value(*level), 1, 8) : 1;
    bool is_falling = g_strcmp0(falling, "true") == 0;
    return sc_state_with(state, SC_PROPERTY_LEVEL, (is_falling ? 16 : 8) - amount);
}

static const void *read_spring(sc_feature_loader *loader, const sc_doc *doc, const cJSON *json) {
    spring_config *made = SC_NEW_CONFIG(loader, spring_config);
    made->state = read_fluid(doc, sc_doc_field(doc, json, "state"));
    made->rocks = sc_doc_blocks(loader, doc, json, "valid_blocks");
    made->needs_floor = sc_doc_bool_or(doc, json, "requires_block_below", true);
    made->rock_count = sc_doc_int_or(doc, json, "rock_count", INT32_MIN, INT32_MAX, 4);
    made->hole_count = sc_doc_int_or(doc, json, "hole_count", INT32_MIN, INT32_MAX, 1);
    return made;
}

// spring_feature: one block of fluid in a wall. It needs rock above it, and among its other five
// neighbours exactly `rock_count` of rock and `hole_count` of air.
static bool place_spring(sc_worldgen_level *level, const void *config, sc_random *random,
                         sc_pos origin) {
    const spring_config *self = config;
    sc_state old = sc_worldgen_get_block(level, origin);
    if (!sc_state_has(old, SC_IS_AIR) && !sc_block_set_contains(&self->rocks, old))
        return false;
    int32_t rocks = 0, holes = 0;
    SC_EACH_SIDE (side) {
        sc_state near = sc_worldgen_beside(level, origin, side);
        bool is_rock = sc_block_set_contains(&self->rocks, near);
        if (!is_rock && (side == SC_UP || (side == SC_DOWN && self->needs_floor)))
            return false;
        if (side == SC_UP)
            continue;
        if (is_rock)
            rocks++;
        if (sc_state_has(near, SC_IS_AIR))
            holes++;
    }
    if (rocks != self->rock_count || holes != self->hole_count)
        return false;
    sc_worldgen_set_state(level, origin, self->state);
    sc_worldgen_tick_fluid(level, origin, self->state, 0);
    return true;
}

typedef struct {
    int32_t search_range, radius;
    float chance;
} magma_config;

static const void *read_underwater_magma(sc_feature_loader *loader, const sc_doc *doc,
                                         const cJSON *json) {
    magma_config *made = SC_NEW_CONFIG(loader, magma_config);
    made->search_range = sc_doc_int(doc, json, "floor_search_range", 0, 512);
    made->radius = sc_doc_int(doc, json, "placement_radius_around_floor", 0, 64);
    made->chance = sc_doc_chance(doc, json, "placement_probability_per_valid_position");
    return made;
}

// Whether the block's sides and bottom are all hidden by whole faces.
static bool shows_only_from_above(const sc_worldgen_level *level, sc_pos pos) {
    SC_EACH_SIDE (side) {
        sc_state near = sc_worldgen_beside(level, pos, side);
        if (side != SC_UP && !sc_state_has(near, SC_IS_OPAQUE_CUBE) &&
            !sc_light_is_occluded(SC_AIR, side, near))
            return false;
    }
    return true;
}

// underwater_magma: finds the floor under the water, and turns some blocks around it to magma.
static bool place_underwater_magma(sc_worldgen_level *level, const void *config, sc_random *random,
                                   sc_pos origin) {
    const magma_config *self = config;
    if (!sc_worldgen_is(level, origin, SC_BLOCK_WATER))
        return false;
    sc_pos floor = sc_scan_column(level, origin, SC_DOWN, self->search_range, sc_is_water_block);
    if (sc_worldgen_is(level, floor, SC_BLOCK_WATER))
        return false;
    sc_block_box box = sc_block_box_around(floor, self->radius, self->radius, self->radius);
    bool any = false;
    SC_EACH_POS (pos, box) {
        if (sc_random_float(random) < self->chance &&
            !sc_is_air_or_water(sc_worldgen_get_block(level, pos)) &&
            shows_only_from_above(level, pos)) {
            sc_worldgen_set_block(level, pos, SC_BLOCK_MAGMA_BLOCK);
            any = true;
        }
    }
    return any;
}

const sc_feature_type sc_fluid_feature_types[] = {
    {"lake", read_lake, place_lake},
    {"spring_feature", read_spring, place_spring},
    {"underwater_magma", read_underwater_magma, place_underwater_magma},
    {0},
};
