// The tables of feature types, a file to each.
#pragma once

#include "sim/world/rotation.h"
#include "worldgen/features/settings.h"

// clang-format off
#define SC_EACH_FEATURE_TABLE(X) \
    X(selector) X(simple) X(ore) X(water) X(geode) X(speleothem) X(large_dripstone) X(iceberg) \
    X(frost) X(nether) X(end) X(landmark) X(sculk) X(template)
// clang-format on

#define SC_DECLARE_FEATURE_TABLE(name) extern const sc_feature_type sc_##name##_feature_types[];
SC_EACH_FEATURE_TABLE(SC_DECLARE_FEATURE_TABLE)

// NULL if there is no such type.
const sc_feature_type *sc_feature_type_find(const char *name);

// Settings for fill_layer, which a flat world uses without a file.
typedef struct {
    int32_t height;
    sc_state state;
} sc_layer_settings;

static inline bool sc_is_water_block(sc_state state) {
    return sc_state_is(state, SC_BLOCK_WATER);
}

static inline bool sc_is_air_or_water(sc_state state) {
    return sc_state_has(state, SC_IS_AIR) || sc_is_water_block(state);
}

static inline bool sc_holds_water(sc_state state) {
    return sc_state_fluid[state].kind == SC_WATER;
}

static inline int32_t sc_manhattan(sc_pos a, sc_pos b) {
    return ABS(a.x - b.x) + ABS(a.y - b.y) + ABS(a.z - b.z);
}

static inline int32_t sc_square_distance(sc_pos a, sc_pos b) {
    sc_pos apart = sc_pos_subtract(a, b);
    return apart.x * apart.x + apart.y * apart.y + apart.z * apart.z;
}

static inline sc_block_box sc_block_box_around(sc_pos centre, int32_t x, int32_t y, int32_t z) {
    return (sc_block_box){sc_offset(centre, -x, -y, -z), sc_offset(centre, x, y, z)};
}

static inline sc_pos sc_at_height(sc_pos pos, int32_t y) {
    return (sc_pos){pos.x, y, pos.z};
}

// Where a walk from `pos` leaves the blocks that are `inside`, or gives up after `range` - 1 steps.
static inline sc_pos sc_scan_column(const sc_worldgen_level *level, sc_pos pos, sc_direction toward,
                                    int32_t range, bool (*inside)(sc_state state)) {
    for (int32_t i = 1; i < range && inside(sc_worldgen_get_block(level, pos)); i++)
        pos = sc_step(pos, toward);
    return pos;
}
