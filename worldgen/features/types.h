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

// Walks from `pos` until it meets a block that is not `inside`, and returns that block's position.
// It gives up after `range` - 1 steps and returns where it stands, so the caller must check the
// block. The game does this in Column.scan.
static inline sc_pos sc_scan_column(const sc_worldgen_level *level, sc_pos pos, sc_direction toward,
                                    int32_t range, bool (*inside)(sc_state state)) {
    for (int32_t i = 1; i < range && inside(sc_worldgen_get_block(level, pos)); i++)
        pos = sc_step(pos, toward);
    return pos;
}
