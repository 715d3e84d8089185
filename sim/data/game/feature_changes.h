// What changed between versions in features and structures.
#pragma once

#include "sim/data/game/game.h"

// Each change has the value of the first version that has it. Ask with sc_game_has.
enum {
    // A feature's settings stand beside its type, and no longer under "config".
    SC_FEATURES_WITHOUT_CONFIG = SC_SINCE_26_3,
};
