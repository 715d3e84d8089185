// Picking sweet berries and glow berries.
#pragma once

#include "sim/blocks/families.h"

// The `use` hook of both. It does nothing to any other block.
bool sc_pick_berries(sc_level *level, const sc_click *click, sc_state state);

// The `use_item_on` hook of a sweet berry bush, which lets bone meal ripen it and not pick it.
sc_use_result sc_offer_to_berries(sc_level *level, const sc_click *click, sc_state state);
