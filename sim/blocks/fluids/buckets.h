// Filling and emptying buckets, for hands, dispensers and sponges.
#pragma once

#include "sim/blocks/interaction/item_use.h"

// Picks up the source, the powder snow or a waterlogged block's water at `pos`. Returns the full
// bucket, or air if there is nothing to pick up. `click` is NULL unless a player does it.
sc_item sc_fill_bucket(sc_level *level, sc_pos pos, const sc_click *click);

// Empties a full bucket at `pos`, which waterlogs a block that allows it and breaks one that is not
// solid, and lets out its mob. Returns false if the bucket stays full. Water that evaporates counts
// as poured.
bool sc_empty_bucket(sc_level *level, sc_pos pos, sc_stack bucket);

// A bucket in the hand is filled or emptied, and one of powder snow is placed as a block is.
sc_item_use sc_use_bucket, sc_place_powder_snow;

// Waterlogs a dry block, which puts out a campfire or a candle (the game's placeLiquid).
void sc_waterlog(sc_level *level, sc_pos pos, sc_state state);
