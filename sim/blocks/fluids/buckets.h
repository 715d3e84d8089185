// Filling and emptying buckets, for hands, dispensers and sponges.
#pragma once

#include "sim/blocks/families.h"

static inline bool sc_is_pourable(sc_item item) {
    return item == SC_ITEM_WATER_BUCKET || item == SC_ITEM_LAVA_BUCKET ||
           item == SC_ITEM_POWDER_SNOW_BUCKET;
}

// Takes what is there, and returns the bucket that holds it. Air if there is nothing to take.
sc_item sc_fill_bucket(sc_level *level, sc_pos pos);

// False if it cannot be poured there.
bool sc_pour_bucket(sc_level *level, sc_pos pos, sc_item bucket);
