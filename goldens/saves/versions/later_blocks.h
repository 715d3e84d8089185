// Telling from its blocks that an older version generated a stretch of land. The game leaves no
// mark on a chunk when an upgrade changes only what is placed on the terrain.
#pragma once

#include "goldens/saves/versions/older_chunks.h"

// Lists the chunks around which the save has the generated land, but none of the blocks that later
// versions added to it. This generates every decorated chunk of the dimension once. On failure it
// sets the capture's error.
sc_older_chunks sc_find_land_without_later_blocks(const sc_saved_dimension *dimension);
