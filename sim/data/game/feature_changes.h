// What changed between versions in features and structures.
#pragma once

#include "sim/data/game/game.h"

// Each change has the value of the first version that has it. Ask with sc_game_has.
enum {
    // Placement modifiers scatter plants, in place of the types random_patch and flower.
    SC_PATCHES_BY_PLACEMENT = SC_SINCE_26_1,
    // The modifier count may give 4,096 positions, where it gave at most 256.
    SC_LARGE_COUNTS = SC_SINCE_26_1,
    // The config says what a tree, huge mushroom, rock or spike stands on, where #dirt did before.
    SC_CONFIGURED_GROUND = SC_SINCE_26_1,
    // The rule-based state provider is a type of its own, where only a disk had one before.
    SC_RULE_BASED_PROVIDER_TYPE = SC_SINCE_26_1,
    // A lake is centred on its origin, which was its north-west corner.
    SC_CENTRED_LAKES = SC_SINCE_26_1,

    // A tree must have a "below_trunk_provider".
    SC_REQUIRED_TREE_SOIL = SC_SINCE_26_2,
    // The dripstone features take their blocks from the config, and two are named for speleothems.
    SC_CONFIGURED_SPELEOTHEMS = SC_SINCE_26_2,
    // A large dripstone reaches at most 16 blocks from its origin, however the wind bends it.
    SC_BOUNDED_LARGE_DRIPSTONE = SC_SINCE_26_2,
    // A lake's config says which blocks it may replace.
    SC_CONFIGURED_LAKES = SC_SINCE_26_2,
    // A root system looks for its tree's place only up to the surface, and may want level ground.
    SC_ROOT_SYSTEMS_TEST_GROUND = SC_SINCE_26_2,
    // The types that sulfur springs and pools are made of.
    SC_SULFUR_FEATURE_TYPES = SC_SINCE_26_2,

    // A feature's settings stand beside its type, and no longer under "config".
    SC_FEATURES_WITHOUT_CONFIG = SC_SINCE_26_3,
    // General features, modifiers, predicates and rule tests replace many types made for one use.
    SC_COMPOSED_FEATURES = SC_SINCE_26_3,
    // State providers have short type names, may be files, and may be written as a block state.
    SC_PROVIDER_REGISTRY = SC_SINCE_26_3,
    // The rotated provider turns another's state to one of six directions, and not of three axes.
    SC_ROTATION_BY_DIRECTION = SC_SINCE_26_3,
    // A rule-based provider goes on to its next rule if one gives no state.
    SC_RULES_FALL_THROUGH = SC_SINCE_26_3,
    // The noise providers compute in single precision.
    SC_SINGLE_PRECISION_PROVIDERS = SC_SINCE_26_3,
    // A tall plant's upper half may replace a replaceable block that holds the plant's own fluid.
    SC_TALL_PLANTS_REPLACE = SC_SINCE_26_3,
    // A sculk charge stays within 12 blocks of its origin, and ends when it cannot move.
    SC_CONFINED_SCULK = SC_SINCE_26_3,
    // A tag says which blocks keep sculk from growing more sensors and shriekers nearby.
    SC_TAG_INHIBITS_SCULK = SC_SINCE_26_3,
    // The trunk placer, foliage placer and tree decorator of poplars.
    SC_POPLAR_PLACERS = SC_SINCE_26_3,
    // Furnaces and brewing stands are saved with a speed, and with their timers as ints.
    SC_SAVED_COOKING_SPEED = SC_SINCE_26_3,
    // The structure placement dimension_origin.
    SC_ORIGIN_PLACEMENT = SC_SINCE_26_3,
};
