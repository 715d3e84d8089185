// What changed between versions in the layout of a pack, whatever the subject of the file.
#pragma once

#include "sim/data/game/game.h"

// Each change has the value of the first version that has it. Ask with sc_game_has.
enum {
    // The folders configured_feature and configured_carver are feature and carver.
    SC_SHORT_WORLDGEN_FOLDERS = SC_SINCE_26_3,
    // A block state is a bare name, or has "id" and "properties" for "Name" and "Properties".
    SC_STATES_BY_ID = SC_SINCE_26_3,
};
