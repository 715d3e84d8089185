// Placing a build (a structure file or a schematic) in a level.
#pragma once

#include "corpus/builds/build.h"
#include "sim/level/level.h"
#include "sim/world/rotation.h"

// Which updates the placing of a build sends.
typedef enum {
    SC_WITH_UPDATES, // as the game places a structure
    SC_QUIETLY,      // the same, but the blocks keep their shapes and get no last round of updates
    SC_AS_LOADED,    // as if it had been in the save: there are no updates or side effects
    SC_PLACEMENTS,
} sc_placement;

// The names that sessions use for them.
extern const char *const sc_placement_names[SC_PLACEMENTS];

// Where and how a build is placed.
typedef struct {
    sc_pos at; // where the build's lowest corner goes; it turns about that block
    sc_transform turn;
    sc_placement placement;
    bool skips_air; // the build's air leaves what is there
    // No neighbour is updated until every block is in, and only what the game turns is turned.
    bool is_by_structure_block;
    sc_random *decay; // unless it is NULL, it picks the share `integrity` of the blocks to place
    float integrity;
} sc_paste_options;

// Returns where a position in the build goes.
static inline sc_pos sc_pasted_pos(sc_paste_options options, sc_pos pos) {
    return sc_pos_add(options.at, sc_transform_pos(options.turn, pos));
}

// Returns the box that the build would fill.
sc_block_box sc_paste_bounds(const sc_build *build, sc_paste_options options);

// Places the build's blocks, entities and scheduled ticks. A failure is left in the level's error.
void sc_paste(sc_level *level, const sc_build *build, sc_paste_options options);
