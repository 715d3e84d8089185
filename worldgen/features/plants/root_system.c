// root_system_config (RootSystemFeature), as for azalea trees over lush caves. From a cave it looks
// upward for a place where its feature can stand, and then fills the way between with rooted dirt,
// with hanging roots in the cave.
//
// Unverified: no capture holds a root system. It rests on the project's own tests.
#include "worldgen/features/plants/types.h"

typedef struct {
    const sc_state_provider *block;
    int32_t radius, tries;
} root_kind;

typedef struct {
    const sc_placed_feature *tree;
    const sc_block_predicate *suits_tree;
    int32_t headroom, max_water_depth, max_height, level_distance, level_tolerance;
    root_kind buried, hanging;
    int32_t hanging_span;
    sc_block_set replaceable;
    bool stops_at_surface;
} root_system_config;

const void *sc_read_root_system(sc_feature_loader *loader, const sc_doc *doc, const cJSON *json) {
    root_system_config *self = SC_NEW_CONFIG(loader, root_system_config);
    self->tree = sc_doc_placed_feature(loader, doc, json, "feature");
    self->suits_tree = sc_doc_block_predicate(loader, doc, json, "allowed_tree_position");
    self->headroom = sc_doc_int(doc, json, "required_vertical_space_for_tree", 1, 64);
    self->max_water_depth = sc_doc_int(doc, json, "allowed_vertical_water_for_tree", 1, 64);
    self->max_height = sc_doc_int(doc, json, "root_column_max_height", 1, 4096);
    self->stops_at_surface = sc_loader_has(loader, SC_ROOT_SYSTEMS_TEST_GROUND);
    if (sc_doc_has_change(doc, SC_ROOT_SYSTEMS_TEST_GROUND)) {
        self->level_distance = sc_doc_int(doc, json, "level_test_distance", 0, 16);
        self->level_tolerance = sc_doc_int(doc, json, "max_level_deviation", 0, 64);
    }
    self->buried.block = sc_doc_state_provider(loader, doc, json, "root_state_provider");
    self->buried.radius = sc_doc_int(doc, json, "root_radius", 1, 64);
    self->buried.tries = sc_doc_int(doc, json, "root_placement_attempts", 1, 256);
    self->hanging.block = sc_doc_state_provider(loader, doc, json, "hanging_root_state_provider");
    self->hanging.radius = sc_doc_int(doc, json, "hanging_root_radius", 1, 64);
    self->hanging.tries = sc_doc_int(doc, json, "hanging_root_placement_attempts", 1, 256);
    self->hanging_span = sc_doc_int(doc, json, "hanging_roots_vertical_span", 1, 16);
    self->replaceable = sc_doc_blocks(loader, doc, json, "root_replaceable");
    return self;
}

// The blocks above must be air, though the lowest few may be water.
static bool has_headroom(const sc_worldgen_level *level, const root_system_config *self,
                         sc_pos pos) {
    for (int32_t y = 1; y <= self->headroom; y++) {
        sc_state state = sc_worldgen_get_block(level, sc_raised(pos, y));
        if (!sc_state_has(state, SC_IS_AIR) &&
            !(y < self->max_water_depth && sc_state_fluid[state].kind == SC_WATER))
            return false;
    }
    return true;
}

// Whether the ground at `level_distance` on all four sides is within `level_tolerance` of this
// height. A distance of 0 turns the test off.
static bool is_level(const sc_worldgen_level *level, const root_system_config *self, sc_pos pos) {
    for (int side = 0; side < 4 && self->level_distance; side++) {
        sc_pos probe = sc_step_by(pos, sc_horizontal(side), self->level_distance);
        if (sc_worldgen_is_air(level, sc_raised(probe, -self->level_tolerance)) ||
            !sc_worldgen_is_air(level, sc_raised(probe, self->level_tolerance)))
            return false;
    }
    return true;
}

// Tries each height above the origin. Returns how far up the feature was placed,
// or 0.
static int32_t grow_tree(sc_worldgen_level *level, const root_system_config *self,
                         sc_random *random, sc_pos origin) {
    for (int32_t rise = 1; rise <= self->max_height; rise++) {
        sc_pos pos = sc_raised(origin, rise);
        if (self->stops_at_surface &&
            pos.y > sc_worldgen_height(level, SC_WORLD_SURFACE, pos.x, pos.z))
            return 0;
        if (!sc_block_predicate_holds(level, self->suits_tree, pos) ||
            !has_headroom(level, self, pos) || !is_level(level, self, pos))
            continue;
        sc_state ground = sc_worldgen_beside(level, pos, SC_DOWN);
        if (sc_state_fluid[ground].kind == SC_LAVA || !sc_state_has(ground, SC_IS_SOLID))
            return 0;
        if (sc_place_placed_feature(level, self->tree, random, pos))
            return rise;
    }
    return 0;
}

static void bury_roots(sc_worldgen_level *level, const root_system_config *self, sc_random *random,
                       sc_pos middle) {
    for (int32_t i = 0; i < self->buried.tries; i++) {
        sc_pos pos = sc_draw_beside(random, middle, self->buried.radius);
        if (sc_block_set_contains(&self->replaceable, sc_worldgen_get_block(level, pos)))
            sc_worldgen_set_state(level, pos,
                                  sc_draw_state(level, self->buried.block, random, pos));
    }
}

static void hang_roots(sc_worldgen_level *level, const root_system_config *self, sc_random *random,
                       sc_pos origin) {
    for (int32_t i = 0; i < self->hanging.tries; i++) {
        sc_pos pos = sc_draw_near(random, origin, self->hanging.radius, self->hanging_span,
                                  self->hanging_span);
        if (!sc_worldgen_is_air(level, pos))
            continue;
        sc_state root = sc_draw_state(level, self->hanging.block, random, pos);
        if (sc_worldgen_can_survive(level, pos, root) &&
            sc_face_sturdy(sc_worldgen_beside(level, pos, SC_UP), SC_DOWN))
            sc_worldgen_set_state(level, pos, root);
    }
}

bool sc_place_root_system(sc_worldgen_level *level, const void *config, sc_random *random,
                          sc_pos origin) {
    if (!sc_worldgen_is_air(level, origin))
        return false;
    int32_t rise = grow_tree(level, config, random, origin);
    for (int32_t y = 0; y < rise - 1; y++)
        bury_roots(level, config, random, sc_raised(origin, y));
    if (rise)
        hang_roots(level, config, random, origin);
    return true;
}
