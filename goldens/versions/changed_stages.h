// What differs between two worlds after each step of terrain.
#pragma once

#include "goldens/report.h"
#include "goldens/versions/world_pair.h"

// The steps that are compared, from the first to the last.
enum { SC_FIRST_TERRAIN_STAGE = SC_STATUS_BIOMES, SC_LAST_TERRAIN_STAGE = SC_STATUS_CARVERS };

// The differences after one step. They are of biome cells after `biomes`, and otherwise of blocks.
typedef struct {
    int64_t differ, chunks; // how many, and in how many chunks
    int64_t arose;          // those of them that were equal before this step
    // The commonest pair of blocks among those that arose, and how often it did.
    sc_block expected, actual;
    int64_t pair_count;
} sc_stage_change;

// Generates both worlds' terrain, as far as the job goes, and fills in `stages` by status.
bool sc_find_stage_changes(const sc_world_pair *worlds, sc_stage_change stages[SC_STATUS_COUNT],
                           sc_error *error);
