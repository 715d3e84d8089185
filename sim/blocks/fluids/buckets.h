// Filling and emptying buckets, for hands, dispensers and sponges.
#pragma once

#include "sim/blocks/families.h"

// Returns whether the item is a full bucket that sc_empty_bucket can empty.
static inline bool sc_is_filled_bucket(sc_item item) {
    return item == SC_ITEM_WATER_BUCKET || item == SC_ITEM_LAVA_BUCKET ||
           item == SC_ITEM_POWDER_SNOW_BUCKET;
}

// Picks up the source, the powder snow or a waterlogged block's water at `pos`. Returns the full
// bucket, or air if there is nothing to pick up.
sc_item sc_fill_bucket(sc_level *level, sc_pos pos);

// Empties the bucket at `pos`, which waterlogs a block that allows it and breaks one that is not
// solid. Returns false if the bucket stays full. Water that evaporates counts as poured.
bool sc_empty_bucket(sc_level *level, sc_pos pos, sc_item bucket);
