// The registry of feature types, and helpers that their implementations share. Each file of types
// ends with a table of them, which is listed here. The plants have one table, in plants/plants.c.
#pragma once

#include "sim/world/rotation.h"
#include "worldgen/features/config.h"

// clang-format off
#define SC_EACH_FEATURE_TABLE(X) \
    X(selector) X(simple) X(ore) X(fluid) X(geode) X(speleothem) X(large_dripstone) X(iceberg) \
    X(ice) X(nether) X(column) X(end) X(building) X(sculk) X(template)
// clang-format on

#define SC_DECLARE_FEATURE_TABLE(name) extern const sc_feature_type sc_##name##_feature_types[];
SC_EACH_FEATURE_TABLE(SC_DECLARE_FEATURE_TABLE)

// Finds a type by its name, with or without `minecraft:`. Returns NULL if there is none.
const sc_feature_type *sc_feature_type_find(const char *name);

// The config of fill_layer. It is here because a superflat world makes such features without a
// file.
typedef struct {
    int32_t height; // above the bottom of the world
    sc_state state;
} sc_fill_layer_config;

// The blocks that basalt columns and deltas must both leave alone, for sc_implied_blocks.
#define SC_FORTRESS_AND_BEDROCK                                                                    \
    "bedrock nether_bricks nether_brick_fence nether_brick_stairs nether_wart chest spawner"

// Whether it is the water block, at any level. A waterlogged block is not.
static inline bool sc_is_water_block(sc_state state) {
    return sc_state_is(state, SC_BLOCK_WATER);
}

// Whether it is any kind of air, or the water block.
static inline bool sc_is_air_or_water(sc_state state) {
    return sc_state_has(state, SC_IS_AIR) || sc_is_water_block(state);
}

// Whether its fluid is water, as that of a waterlogged block is too.
static inline bool sc_holds_water(sc_state state) {
    return sc_state_fluid[state].kind == SC_WATER;
}

// The Manhattan distance between two blocks.
static inline int32_t sc_manhattan(sc_pos a, sc_pos b) {
    return ABS(a.x - b.x) + ABS(a.y - b.y) + ABS(a.z - b.z);
}

// The square of the straight distance between two blocks, which must be near each other.
static inline int32_t sc_square_distance(sc_pos a, sc_pos b) {
    sc_pos apart = sc_pos_subtract(a, b);
    return apart.x * apart.x + apart.y * apart.y + apart.z * apart.z;
}

// The box that reaches that far from `centre`, both ways along each axis.
static inline sc_block_box sc_block_box_around(sc_pos centre, int32_t x, int32_t y, int32_t z) {
    return (sc_block_box){sc_offset(centre, -x, -y, -z), sc_offset(centre, x, y, z)};
}

// The position in the same column at another y.
static inline sc_pos sc_at_height(sc_pos pos, int32_t y) {
    return (sc_pos){pos.x, y, pos.z};
}

// Walks from `pos` until it meets a block that is not `inside`, and returns that block's position.
// It gives up after `range` - 1 steps and returns where it stands, so the caller must check the
// block. The game does this in Column.scan.
static inline sc_pos sc_scan_column(const sc_worldgen_level *level, sc_pos pos, sc_direction toward,
                                    int32_t range, bool (*inside)(sc_state state)) {
    for (int32_t i = 1; i < range && inside(sc_worldgen_get_block(level, pos)); i++)
        pos = sc_step(pos, toward);
    return pos;
}
