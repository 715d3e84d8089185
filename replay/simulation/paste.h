// Placing a build in a level.
#pragma once

#include "corpus/builds/build.h"
#include "sim/level/level.h"
#include "sim/world/rotation.h"

typedef enum {
    SC_WITH_UPDATES, // as the game places a structure
    SC_QUIETLY,      // the same, but the blocks keep their shapes and get no last round of updates
    SC_AS_LOADED,    // as if it had been in the save: nothing is told of it
    SC_PLACEMENTS,
} sc_placement;

extern const char *const sc_placement_names[SC_PLACEMENTS];

typedef struct {
    sc_pos at; // where the build's lowest corner goes; it turns about that block
    sc_turn turn;
    sc_placement placement;
} sc_paste_options;

sc_block_box sc_paste_bounds(const sc_build *build, sc_paste_options options);

// Failures are the level's.
void sc_paste(sc_level *level, const sc_build *build, sc_paste_options options);
