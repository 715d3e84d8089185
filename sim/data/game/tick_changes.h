// What changed between versions in the rules of a running world.
#pragma once

#include "sim/data/game/game.h"

// Each change has the value of the first version that has it. Ask with sc_game_has.
enum {
    // Block tags decide what blocks motion, where the block's own code did before.
    SC_TAGS_BLOCK_MOTION = SC_SINCE_26_3,
    // A biome's spawn settings are environment attributes, and a group's size is an int provider.
    SC_SPAWNS_ARE_ATTRIBUTES = SC_SINCE_26_3,
    // A bed rule says "destroy_on_use" for "explodes".
    SC_BED_RULES_DESTROY = SC_SINCE_26_3,
    // A dimension type says whether it has the dragon fight. Before, only the End's own type had.
    SC_DRAGON_FIGHT_IS_A_FIELD = SC_SINCE_26_1,
};
