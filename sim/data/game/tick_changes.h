// What changed between versions in the rules of a running world.
#pragma once

#include "sim/data/game/game.h"

// Each change has the value of the first version that has it. Ask with sc_game_has.
enum {
    // Block tags decide what blocks motion, where the block's own code did before.
    SC_TAGS_BLOCK_MOTION = SC_SINCE_26_3,
};
