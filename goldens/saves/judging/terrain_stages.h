// Telling which stage of the terrain a wrong block is likeliest to be the fault of.
#pragma once

#include "goldens/saves/judging/blame.h"

// Generates the flagged cells again, stage by stage, and names a stage in each blame of theirs that
// names nothing yet. A block that no stage is likely to have made is left as it is.
void sc_blame_terrain_stages(const sc_blames *blames, const bool *cells, sc_error *error);
